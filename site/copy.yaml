# The words of the public page. `Backticks` mark code, [brackets](address) a link, and {braces} a computed fact.
# No figure or status belongs here: docs/site.md lists the facts.
# A sentence that other inputs could make false stands under `if`, with the premise that it rests on.
copyVersion: 1

opening:
  eyebrow: Joulebox security
  title: Security by subtraction
  lead: >-
    Code cannot attack a kernel interface that it cannot reach. Joulebox runs the programs that agents write with
    nearly all of Linux taken away, and shows what is left.
  map: >-
    One square for each of the {abiCalls} system calls of Linux on {abi}. The filter of `{example}` admits
    {exampleCalls}.
  claims:
    futex:
      title: No guest futex
      text:
        if: compiled-guests
        then: Goroutines wait in user space, so a guest needs no futex call, and its filter refuses them all.
        else: A guest's filter refuses every futex call, on every ABI.
      limit: The kernel still runs some futex code of its own when a task exits.
    thread:
      title: One guest OS thread
      text: A guest begins as one task and cannot make another. It has no second thread to race against.
      limit: Other processes on the host still run beside it.
    exec:
      title: No arbitrary exec
      text: A running guest cannot start a program, not even one that it has just written.
      limit: The shell runs a fixed set of tools, under a policy of its own.
    filter:
      title: A seccomp filter per program
      text:
        if: compiled-guests
        then: Each filter is derived from the code that the program links. What it does not list is refused.
        else: Each guest runs under a filter that refuses whatever it does not list.
      limit:
        if: compiled-guests
        then: A program that uses more of the library gets a wider filter.
        else: A program that needs more calls needs a wider filter.
  scope:
    if: upstream-kernel
    then: >-
      This page is about documented attack paths. The host kernel that it names, Linux {kernel}, is patched against, or
      unaffected by, every CVE shown. The cases are examples of what a policy excludes, and not a list of all that
      concerns that kernel.
    else: >-
      This page is about documented attack paths. The host kernel that it names, Linux {kernel}, equals upstream
      {upstream} by the word of {publisher}. On that word, it is patched against, or unaffected by, every CVE shown. The
      cases are examples of what a policy excludes, and not a list of all that concerns that kernel.
  origin:
    if: compiled-guests
    else: >-
      Not every guest's policy here names a program that Joulebox compiled. The claims were checked against each, but
      what this page says of the compiler, the runtime and the launcher may not describe how those guests run.

philosophy:
  title: An instruction is not a boundary
  lead: >-
    You can tell an agent to stay in its folder and leave the system alone. It may misunderstand, or read a web page that
    tells it otherwise, and nobody reviews its code before it runs. So Joulebox asks nothing of the code. It removes
    what the code could misuse, in three steps.
  steps:
    compile:
      title: Compile
      text: >-
        Joulebox takes source, never a binary. APIs such as `os/exec` are rejected before anything is built, with an
        error that the agent can act on.
      limit: This step gives clear errors and small policies. It is not the boundary.
    minimize:
      title: Minimize
      text: >-
        The runtime schedules goroutines on one thread, and takes memory from an arena that is mapped beforehand. It
        needs no `futex`, no `clone` and no dynamic `mmap`.
      limit: A guest is concurrent but not parallel, and its arena cannot grow.
    enforce:
      title: Enforce
      text: >-
        The kernel holds the result with seccomp, Landlock and namespaces. A guest has no capabilities, and its home is
        mounted `noexec`. If a step of that fails, the program does not run.
      limit: These mechanisms are kernel code too, and are trusted.
  point: >-
    This is not a list of banned CVEs. An interface that is missing also stops the bug that will be found in it tomorrow.

landscape:
  title:
    if: rising-chart
    then: More disclosures, fewer interfaces
    else: Whatever is disclosed, fewer interfaces
  lead: >-
    A patch can only follow a disclosure, and a reboot follows the patch. What a workload cannot reach in between does
    not depend on how quickly either comes.
  chart:
    if: cve-program-chart
    then: CVE records published per quarter since {firstYear}, for all products
    else: CVE records published per quarter since {firstYear}
  caveats:
    - >-
      Disclosures are not exploitation. The count says nothing of severity, or of how many flaws were ever used.
    - >-
      The chart shows no cause. More reporters, new rules for assigning CVEs and new tools can each raise the count.
  response: >-
    Our response is to expose fewer interfaces. That replaces neither patching nor an audit.

path:
  title: From untrusted source to a short list of calls
  lead:
    if: compiled-guests
    then: >-
      A guest is a static native program. Python is translated to Go first, so no interpreter runs. Before any of the
      guest's own code, its start-up installs the filter that was made for it, and that cannot be removed.
    else: >-
      The diagram shows how Joulebox makes a guest: a static native program, whose start-up installs the filter that was
      made for it. The calls are those of the policies that were assessed.
  diagram:
    source:
      title: Untrusted source
      lines: [Go or Python, Written by an agent, Reviewed by nobody]
    runtime:
      title: Native runtime
      lines: [One OS thread, Memory mapped up front, A filter of its own]
    boundary:
      title: Linux boundary
      lines: [seccomp and Landlock, Namespaces, No capabilities]
  limit:
    if: compiled-guests
    then: >-
      These figures describe the final guest, as the compiler emitted it. They do not describe its launch, the compiler,
      the translator, the shell or the supervisor, which need more. [Boundaries](#boundaries) covers those.
    else: >-
      These figures describe the last stage of each guest's policy. They do not describe its launch, a compiler, a shell
      or a supervisor. [Boundaries](#boundaries) covers Joulebox's own.

matrix:
  title: Documented paths, held against the policy
  lead: >-
    Each case needs some interface of the kernel before its flaw can be triggered. We record which, and ask every guest's
    filter whether any door to it is open. Open a row for the evidence.
  comparison:
    if: usual-cases
    then: >-
      Hardened general-purpose set-ups often exclude io_uring, netfilter and userfaultfd too. Futex is the one that sets
      Joulebox apart: ordinary threaded runtimes cannot work without it.
    else: >-
      Hardened general-purpose set-ups exclude many interfaces too. Futex is the one that sets Joulebox apart: ordinary
      threaded runtimes cannot work without it.
  caveat: The status is about this entry point. It is no statement on other paths to the same code.

statuses:
  blocked: >-
    The policy excludes the documented prerequisite. That is no claim that the flaw is gone, or that no other path leads
    to it.
  reachable: The policy does not exclude it. That is no claim that it can be exploited.
  no-guest-entry: The trigger comes from the network, a device or an administrator, so the policy says nothing.
  unreviewed: Nobody has recorded a prerequisite. Every new CVE starts here.
  patched: The host kernel has the fix.
  not-affected: The host kernel lacks the flawed code, by its version, its architecture or its config.
  affected: The host kernel has the flaw, and not its fix. Such a CVE cannot appear on this site.
  unknown: The records cannot decide the host kernel. Such a CVE cannot appear on this site.
  unverified: Other kernel paths, and processes that act for the guest, were not ruled out.
  open: The review names another route, and the policy leaves it available.
  excluded: A review rules out other routes, for this very policy revision.

# The words under featured-as-written tell the bundled review of this case. Any other is told in its review's words.
featured:
  case: CVE-2026-43499
  title:
    if: featured-as-written
    then: >-
      {featured} needs threads and a futex. A guest has neither.
    else:
      if: [featured-every-route, featured-no-open-route]
      then: >-
        {featured} needs {featuredNeeds}. A guest's policy rules that out.
      else: The known trigger of {featured} needs {featuredNeeds}. A guest's policy rules that out.
  lead:
    if: featured-as-written
    then: >-
      The flaw is in the clean-up after a failed priority-inheritance requeue. To get there, one thread must wait with
      `FUTEX_WAIT_REQUEUE_PI` while another moves it with `FUTEX_CMP_REQUEUE_PI`. That takes no privilege and no
      namespace, only the call that nearly every threaded program makes.
    else: >-
      {featuredTitle}. {featuredReasoning}
  can:
    - if: featured-as-written
      then: A guest cannot issue the documented trigger. Its filter refuses both operations.
      else: A guest cannot issue the documented trigger. Its policy excludes what that needs.
    - That holds whether or not the host has the fix.
  cannot:
    - if: featured-as-written
      then: That all futex code is unreachable. The kernel runs some of it on a task's behalf.
      else: That all of the flawed code is unreachable. The status is about this entry point.
    - if: featured-every-route
      else: That there is no other trigger. The review knows one, and does not rule out more.
    - if: featured-no-open-route
      else: That a guest has no way to it. The review names another route, which a guest's policy leaves open.
    - if: upstream-kernel
      then: That the host is exposed. Linux {kernel} does not have this flaw.
      else: That the host is exposed. Upstream {upstream}, which it is stated to equal, does not have this flaw.
  note:
    if: featured-as-written
    else: >-
      {featuredNote}
  panel: Conceptual. It lays out the policy's answers, and is not a recorded session.
  limit:
    if: bundled-reviews
    then: No proof of concept was run or audited. The prerequisite comes from the public record.
    else: Joulebox ran and audited no proof of concept. The prerequisite comes from the case's review.

capability:
  title: Writing a program is not running it
  lead: >-
    A guest that may write files can write an executable. So we have one do it: it builds an ELF file byte by byte,
    saves it in its home with the execute bit set, and the shell tries to run it. The file does nothing but exit.
  machine: >-
    The shell was on a terminal, which its revision reflects. The test ran on the recording machine's
    kernel, which need not be Linux {kernel}.
  foreign:
    if: foreign-probe
    then: >-
      The test writes this same file on every architecture, so that transcripts can be compared. The mismatch is not why
      it was refused: the kernel checks permission before it reads the format, and would otherwise answer "Exec format
      error".
  untested:
    if: tested-everywhere
    else: >-
      It was not run {untested}. For that, the shell's policy was checked to have the same `noexec` mount and the same
      Landlock refusal.
  names: {noexec: noexec mount, landlock: Landlock, dispatcher: Dispatcher}
  controls: >-
    A refusal does not show which control refused. The test is therefore repeated for each control alone, with a file
    for the machine's own architecture.
  limit: >-
    The dispatcher guards requests to launch a guest. It does not see bash's own exec, which `noexec` and Landlock each
    refuse.

boundaries:
  title: What is still there
  lead: >-
    The small filter belongs to the guest. Three parts of the system face the kernel, and each has its own exposure.
  guest:
    title: Guest
    text:
      if: files-and-clock
      then: >-
        What a guest may do still enters the kernel. Files in its home reach the filesystem code, and the clock reaches
        the timers. Page faults and signal delivery pass through no filter at all.
      else: >-
        What a guest may do still enters the kernel: each call that its filter admits runs kernel code. Page faults and
        signal delivery pass through no filter at all.
  toolchain:
    title: Toolchain
    text:
      if: whole-toolchain
      then: >-
        The compiler, the Python translator, the shell and Git parse hostile input. Each runs confined, Git with the
        shell, under a policy of its own that is assessed apart from the guests'.
      else: >-
        The compiler, the Python translator, the shell and Git parse hostile input. Each runs confined, Git with the
        shell, under a policy of its own. Only those that are listed here were assessed for this page.
  control:
    title: Control plane
    text: >-
      The launcher and playd set up and supervise the sandboxes. They run outside the guest's filter, and are trusted.
  point: >-
    Guests share the host's kernel. A smaller surface is not immunity, and Joulebox is not a virtual machine.

method:
  title: How a status is reached
  lead:
    if: compiled-guests
    then: >-
      The launcher enforces one document, the policy bundle, and the analyzer reads that same document. What is not
      known is never counted as excluded.
    else: >-
      The analyzer reads each policy as one document, the policy bundle. What is not known is never counted as excluded.
  steps:
    identify:
      title: Identify
      text: Read the public record of a CVE, and write down which interfaces its trigger needs.
    verify:
      title: Verify
      text: Expand each interface to every door that leads to it, and put each door to the compiled filter.
    assess:
      title: Assess
      text: Judge the host kernel, the direct entry and the indirect paths, each apart from the others.
    maintain:
      title: Maintain
      text:
        if: pinned-reviews
        then: New CVEs start unreviewed. A changed record makes its review stale, and a changed policy is assessed again.
        else: New CVEs start unreviewed, and a changed policy is assessed again.
  limit: >-
    This is {publisher}'s own analysis, and not an independent audit. The reviews of the cases are {labelled}.

methodology:
  title: Methodology
  lead: >-
    How each status on this site is computed, what it means, and how it could be wrong.
  identify:
    - if: bundled-reviews
      then: >-
        A review records what a CVE's trigger needs: system calls with their arguments, capabilities, a second thread,
        paths and descriptors. It cites its sources, and says whether it lists every route or one known trigger.
      else: >-
        A review records what a CVE's trigger needs: system calls with their arguments, capabilities, a second thread,
        paths and descriptors. It says whether it lists every route or one known trigger.
    - if: bundled-reviews
      then: No exploit is written, fetched or run for this.
      else: Joulebox writes, fetches and runs no exploit for this.
  verify:
    - >-
      An interface has more doors than its usual system call. One table adds the rest: aliases, the 32-bit ABIs,
      multiplexers, io_uring, device nodes and inherited descriptors.
    - >-
      The analyzer judges the seccomp filter itself, as classic BPF and over every argument bit, together with the
      Landlock rules, mounts, namespaces and capabilities. Landlock is credited only with the rights that Linux {kernel}
      has.
  assess:
    - >-
      The host status comes from the version ranges in the records and reviews, and from the architecture and config
      where they rule a flaw out. The direct status says whether the prerequisite can be met under a policy, on any
      architecture that it was judged on. The indirect status says what is known of other paths.
    - >-
      Given the kernel's config, a flaw is also ruled out when that kernel compiles none of the files that its fix
      touched. An index made from the kernel's Makefiles and Kconfig files decides this, and a file that it does not
      know counts as built.
    - >-
      Most CVEs have no review of their own. For those, an area review lists every way into a part of the kernel, and
      says whether a subject can use any. An area never classifies a CVE, so this site shows reviewed cases only.
    - The matrix shows the worst direct status among the guests, and a case's page shows each subject's.
  maintain:
    - if: pinned-reviews
      then: >-
        New CVEs start unreviewed, and unreviewed never counts as blocked. When a record changes, its review is marked
        stale until it is read again.
      else: >-
        New CVEs start unreviewed, and unreviewed never counts as blocked. A review is marked stale when its record
        changes, if it names the version that it read. Not every review here does.
    - >-
      This site is generated from the assessment. Generation fails if a bundle contradicts a headline claim, if a case
      is unreviewed or not cleared on the host, or if the capability test belongs to another policy revision.
  limits:
    - A review can require too much, or miss a route.
    - A record can have the wrong version range, and a flaw can have no CVE or one newer than the data.
    - if: compiled-guests
      then: >-
        A guest's statuses are for its final filter, and so trust the compiler to emit the start-up that installs it.
        The launch filter is what holds if it does not.
      else: A guest's statuses are for the last stage of its policy, and so trust whatever starts it to enforce that.
    - Page faults, signal delivery and exit are not system calls. No filter closes them.
    - >-
      A process outside the sandbox may act on a request from inside. What it does is indirect, and is unverified unless
      a review rules it out.
    - The guests shown are those that were assessed. Another program gets another filter.
  references:
    - "[Seccomp BPF](https://docs.kernel.org/userspace-api/seccomp_filter.html), in the Linux kernel's documentation"
    - "[Landlock](https://docs.kernel.org/userspace-api/landlock.html), in the Linux kernel's documentation"
    - "[How the Linux kernel assigns CVEs](https://docs.kernel.org/process/cve.html)"
    - if: cve-program-chart
      then: >-
        [The CVE Program's metrics](https://www.cve.org/About/Metrics)

close:
  title: Bring us a workload
  text: >-
    What Joulebox can take away depends on what your agents need. Talk to {publisher} about a program of yours, the
    policy that it gets, and what that leaves open.
  action: Discuss a workload
