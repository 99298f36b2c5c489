package cacheguard.http.connection;

import cacheguard.async.Time;
import cacheguard.http.problem.ProblemException;
import cacheguard.http.problem.Refusals;
import cacheguard.http.server.Gate;
import cacheguard.http.server.HttpConfig;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ServerChannel;
import io.netty.channel.SingleThreadEventLoop;
import io.netty.util.concurrent.EventExecutor;
import io.quarkus.vertx.http.HttpServerStart;
import io.quarkus.vertx.http.HttpsServerStart;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Gives each connection to the API or the management port its {@link Connection}, within one bound for all. */
@Singleton
public class Connections implements Gate {

    private final Backlogs backlogs =
            new Backlogs(Math.max(Runtime.getRuntime().maxMemory() / 4, Backlogs.MOST_FOR_ONE));
    private final HttpConfig config;
    private final Time time;
    private final Refusals refusals;

    Connections(HttpConfig config, Time time, Refusals refusals) {
        this.config = config;
        this.time = time;
        this.refusals = refusals;
    }

    @Override
    public boolean passes(RoutingContext context) {
        if (watched(Connection.channelOf(context.request())).admits(context)) {
            return true;
        }
        refusals.send(
                ProblemException.retryLater(503, "This connection has too many unread answers.", Duration.ofSeconds(1)),
                context.request());
        return false;
    }

    void listening(@ObservesAsync HttpServerStart event, Vertx vertx) {
        watchFromAccept(vertx);
    }

    void listeningWithTls(@ObservesAsync HttpsServerStart event, Vertx vertx) {
        watchFromAccept(vertx);
    }

    /**
     * The gate never meets a client that is silent, or whose requests are too malformed to route. Quarkus has no hook
     * for a new connection, so this joins the listening sockets themselves.
     */
    private void watchFromAccept(Vertx vertx) {
        for (EventExecutor acceptor : ((VertxInternal) vertx).getAcceptorEventLoopGroup()) {
            acceptor.execute(() -> ((SingleThreadEventLoop) acceptor)
                    .registeredChannelsIterator()
                    .forEachRemaining(socket -> {
                        if (socket instanceof ServerChannel && socket.pipeline().get(Accepting.class) == null) {
                            socket.pipeline().addFirst(new Accepting());
                        }
                    }));
        }
    }

    private Connection watched(Channel channel) {
        Connection connection = channel.attr(Connection.KEY).get();
        if (connection == null) {
            connection = new Connection(channel, backlogs, config, time);
            connection.watch();
        }
        return connection;
    }

    private final class Accepting extends ChannelInboundHandlerAdapter {

        @Override
        public void channelRead(ChannelHandlerContext context, Object accepted) {
            ((Channel) accepted).pipeline().addFirst(new ChannelInitializer<>() {
                @Override
                protected void initChannel(Channel channel) {
                    watched(channel);
                }
            });
            context.fireChannelRead(accepted);
        }
    }
}
