// Numbers and times as people read them.

const whole = new Intl.NumberFormat('en', {maximumFractionDigits: 0});
const small = new Intl.NumberFormat('en', {maximumFractionDigits: 1});

export const number = (value) => (Math.abs(value) < 10 ? small : whole).format(value);

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

export const millis = (value) => `${number(value)} ms`;

export const clock = (instant) => new Date(instant).toLocaleTimeString('en-GB');

export function moment(instant) {
  const date = new Date(instant);
  if (date.toDateString() === new Date().toDateString()) return clock(date);
  return date.toLocaleString('en-GB', {dateStyle: 'medium', timeStyle: 'short'});
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
