package dev.joulebox.assess.subjects;

import dev.joulebox.policy.Arch;
import dev.joulebox.shell.capability.CapabilityTranscript;
import java.util.List;
import java.util.Map;

/** The shell policies that earlier releases shipped, so that a transcript which one of them recorded is known for what it is. */
final class ReleasedShells {
    /** Of 0.1.0, by Landlock ABI from 1. A later ABI had the last. */
    private static final Map<Arch, List<String>> REVISIONS = Map.of(
            Arch.X86_64,
            List.of(
                    "sha256:913be6d1da9396018802e387b0a98075e08a2a9bfbcc7bcad07716b32ea3e258",
                    "sha256:a3dd8d3529fc4589fd401688bf1c4fe8eaaccce63dd87f29f210e84fdf2b0730",
                    "sha256:beec10d8e48f8a0d28b37eeb4355716ad32252abf2d1fb50a09b0433c992be66",
                    "sha256:57b19c32cf018ef0d19b692b385dc571a9196e8f808aa7d39b2335152b4230b2",
                    "sha256:3cf70497e70a7dcb380a2d7a1e88bc203ec247fdd6f740ace73a76fe331287cf",
                    "sha256:ff916a44680d4677aee7569fcc216a13ec594382fb1eeb078ee0d75d1784e622",
                    "sha256:b97628f81eaa4b6ee02bd426a3232192ccc843cfc9875a6b93a4ea813ea54282"),
            Arch.AARCH64,
            List.of(
                    "sha256:d0591ee6b7411a6740753f245249a660748947a466dbd3a0b02d2983955b8b49",
                    "sha256:76abe2ad403fdf6401cc37881e09f87a731135788ef90975b8fcdaf136207adf",
                    "sha256:f785eee6629ec5e806e3b3b12456b18f2ae24e5004e3d47096d631d40137adc2",
                    "sha256:28f7ba66eb92c27e66d1c40258307aa0c982f98edb399ed81d8df257fd22cacb",
                    "sha256:24a1637f48a66d4bcc9e50bc021ce4d923fd9933de854f7f7feebeaa4b646fa4",
                    "sha256:f8efb6ae3c4ef07ed655736b1cf271296c5a07be8fc20e1ee768611934f1d830",
                    "sha256:4086f6ef4e988a85fe7d92f81c94d666ba80c6c9d8bd1059755584fe241ceb6e"));

    private ReleasedShells() {}

    static boolean recorded(CapabilityTranscript transcript) {
        List<String> revisions = REVISIONS.getOrDefault(transcript.arch(), List.of());
        int abi = Math.min(transcript.landlockAbi(), revisions.size());
        return abi > 0 && revisions.get(abi - 1).equals(transcript.shellRevision());
    }
}
