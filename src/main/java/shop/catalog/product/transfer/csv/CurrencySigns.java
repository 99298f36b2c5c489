package shop.catalog.product.transfer.csv;

import static java.util.Map.entry;

import java.util.Map;
import shop.catalog.product.Money;

/** What may stand before or after a price: an ISO 4217 code, or a sign that one or several currencies use. */
public final class CurrencySigns {

    private static final Map<String, String> CURRENCIES = Map.ofEntries(
            entry("$", "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU DOP BSD BBD BZD BMD BND FJD JMD NAD TTD XCD"),
            entry("US$", "USD"),
            entry("A$", "AUD"),
            entry("CA$", "CAD"),
            entry("HK$", "HKD"),
            entry("NT$", "TWD"),
            entry("R$", "BRL"),
            entry("€", "EUR"),
            entry("£", "GBP EGP GIP"),
            entry("¥", "JPY CNY"),
            entry("￥", "JPY CNY"),
            entry("円", "JPY"),
            entry("元", "CNY TWD"),
            entry("₹", "INR"),
            entry("Rs", "INR PKR LKR NPR"),
            entry("Rs.", "INR PKR LKR NPR"),
            entry("kr", "SEK NOK DKK ISK"),
            entry("kr.", "SEK NOK DKK ISK"),
            entry("Fr.", "CHF"),
            entry("zł", "PLN"),
            entry("Kč", "CZK"),
            entry("Ft", "HUF"),
            entry("lei", "RON MDL"),
            entry("₺", "TRY"),
            entry("TL", "TRY"),
            entry("₽", "RUB"),
            entry("руб.", "RUB BYN"),
            entry("₴", "UAH"),
            entry("₪", "ILS"),
            entry("₩", "KRW"),
            entry("₫", "VND"),
            entry("฿", "THB"),
            entry("₱", "PHP"),
            entry("₦", "NGN"),
            entry("Rp", "IDR"),
            entry("RM", "MYR"),
            entry("R", "ZAR"));

    private CurrencySigns() {}

    static boolean isSign(String text) {
        return CURRENCIES.containsKey(text) || Money.isCurrency(text);
    }

    public static boolean mayMean(String sign, String currency) {
        return CURRENCIES.getOrDefault(sign, sign).contains(currency);
    }
}
