package dev.joulebox.policy.engine;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.engine.Answer.Excluded;
import dev.joulebox.policy.engine.Answer.Layer;
import dev.joulebox.policy.engine.Answer.Possible;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Landlock's port rules, and the ways round them. */
final class NetworkQuestions {
    private static final int AF_INET = 2;
    private static final int AF_INET6 = 10;
    private static final int AF_SMC = 43;
    private static final int IPPROTO_SMC = 256;
    private static final int IPPROTO_MPTCP = 262;
    private static final int MSG_FASTOPEN = 0x20000000;
    private static final ArgTest STREAM = new ArgTest(1, 0xf, 1);

    private record Route(String what, String syscall, List<ArgTest> tests) {
        Route(String what, String syscall, ArgTest... tests) {
            this(what, syscall, List.of(tests));
        }
    }

    private NetworkQuestions() {}

    static Answer plain(Optional<List<Landlock.Layer>> layers, LandlockRight right, int port) {
        if (right.kind() != LandlockRight.Kind.NET) {
            throw new IllegalArgumentException(right + " is not a network right");
        }
        String what = right + " on port " + port;
        if (layers.isEmpty()) {
            return Possible.because("Landlock may allow " + what, "the Landlock domain");
        }
        for (int i = 0; i < layers.get().size(); i++) {
            Landlock.Layer layer = layers.get().get(i);
            if (layer.handled().contains(right)
                    && layer.ports().stream()
                            .noneMatch(
                                    rule -> rule.port() == port && rule.access().contains(right))) {
                return new Excluded(Layer.LANDLOCK, "layer " + i, "Landlock layer " + i + " denies " + what);
            }
        }
        return Possible.because("no Landlock layer denies " + what);
    }

    static Answer anyRoute(EffectivePolicy policy, LandlockRight right, int port) {
        Answer plain = policy.landlockPort(right, port);
        if (plain.isPossible()) {
            return plain;
        }
        for (Route route : routes(right)) {
            for (Abi abi : policy.abis()) {
                if (policy.syscall(abi, route.syscall(), route.tests()) instanceof Possible call) {
                    return round(route.what(), call);
                }
            }
        }
        for (Descriptor.Kind kind : List.of(Descriptor.Kind.SOCKET, Descriptor.Kind.IO_URING)) {
            if (policy.descriptor(kind) instanceof Possible inherited) {
                return round("a socket that comes from outside", inherited);
            }
        }
        return plain;
    }

    private static List<Route> routes(LandlockRight right) {
        List<Route> routes = new ArrayList<>();
        boolean tcp = right == LandlockRight.BIND_TCP || right == LandlockRight.CONNECT_TCP;
        if (tcp) {
            for (int family : new int[] {AF_INET, AF_INET6}) {
                ArgTest inet = ArgTest.lowHalf(0, family);
                routes.add(new Route("MPTCP", "socket", inet, STREAM, ArgTest.lowHalf(2, IPPROTO_MPTCP)));
                routes.add(new Route("SMC", "socket", inet, STREAM, ArgTest.lowHalf(2, IPPROTO_SMC)));
            }
            routes.add(new Route("SMC", "socket", ArgTest.lowHalf(0, AF_SMC)));
            routes.add(new Route("MPTCP", "socketcall", ArgTest.lowHalf(0, 1)));
            routes.add(new Route("MPTCP", "io_uring_setup"));
        }
        if (right == LandlockRight.BIND_TCP) {
            routes.add(new Route("the port that listen picks for an unbound socket", "listen"));
        } else if (right == LandlockRight.CONNECT_TCP) {
            String fastOpen = "TCP Fast Open on every kernel";
            routes.add(new Route(fastOpen, "sendto", new ArgTest(3, MSG_FASTOPEN, MSG_FASTOPEN)));
            routes.add(new Route(fastOpen, "sendmsg", new ArgTest(2, MSG_FASTOPEN, MSG_FASTOPEN)));
            routes.add(new Route(fastOpen, "sendmmsg", new ArgTest(3, MSG_FASTOPEN, MSG_FASTOPEN)));
        }
        return routes;
    }

    private static Answer round(String what, Possible route) {
        return new Possible(
                "Landlock's port rules do not cover " + what + ", and " + route.reason(),
                route.witness(),
                route.unknowns(),
                route.approximated());
    }
}
