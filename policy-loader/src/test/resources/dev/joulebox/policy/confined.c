/* Installs filters on the running kernel, for tests. Numbers on standard input are in native byte order.
 *
 * confined calls: reads cases (a stack, then six arguments). Each gets a child, which installs the stack and calls
 *                 getppid with those arguments. Prints one line a case.
 * confined stay:  reads two stacks. The whole process installs the first; a second thread adds the other. Prints the
 *                 process id, and runs until standard input closes.
 * confined traced: the same, with its parent as its tracer.
 * confined hiding: as stay, with a file that is mapped and closed, and a root that leaves its working folder outside.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

struct stack {
  uint32_t count;
  struct sock_fprog *filters;
};

static void take(void *into, size_t size) {
  if (size > 0 && fread(into, size, 1, stdin) != 1) exit(0);
}

static struct stack read_stack(void) {
  struct stack stack;
  take(&stack.count, 4);
  stack.filters = calloc(stack.count + 1, sizeof *stack.filters);
  for (uint32_t i = 0; i < stack.count; i++) {
    uint32_t bytes;
    take(&bytes, 4);
    stack.filters[i] = (struct sock_fprog){bytes / 8, malloc(bytes + 1)};
    take(stack.filters[i].filter, bytes);
  }
  return stack;
}

static void finish(const char *format, long value) {
  dprintf(1, format, value);
  _exit(0);
}

static void install(struct stack stack) {
  for (uint32_t i = 0; i < stack.count; i++)
    if (syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &stack.filters[i]) != 0) finish("REJECTED(%ld)\n", errno);
}

static void trapped(int signal, siginfo_t *info, void *context) {
  (void)signal, (void)context;
  finish("TRAP(%ld)\n", info->si_errno);
}

static void calls(void) {
  sigaction(SIGSYS, &(struct sigaction){.sa_sigaction = trapped, .sa_flags = SA_SIGINFO}, NULL);
  prctl(PR_SET_DUMPABLE, 0);
  for (;;) {
    struct stack stack = read_stack();
    uint64_t a[6];
    take(a, sizeof a);
    if (fork() == 0) {
      install(stack);
      long result = syscall(SYS_getppid, a[0], a[1], a[2], a[3], a[4], a[5]);
      finish(result > 0 ? "RAN\n" : "ERRNO(%ld)\n", result == 0 ? 0 : errno);
    }
    int status;
    wait(&status);
    if (WIFSIGNALED(status)) dprintf(1, "%s\n", WTERMSIG(status) == SIGSYS ? "KILLED" : "CRASHED");
  }
}

static void *second_thread(void *stack) {
  install(*(struct stack *)stack);
  dprintf(1, "%d\n", getpid());
  while (getchar() != EOF) continue;
  finish("finished\n", 0);
  return NULL;
}

static void hide(void) {
  int file = open("/proc/self/exe", O_RDONLY);
  if (mmap(NULL, 1, PROT_READ, MAP_SHARED, file, 0) == MAP_FAILED || close(file) != 0 || chdir("/") != 0 || chroot("/usr") != 0)
    finish("FAILED(%ld)\n", errno);
}

static void stay(const char *mode) {
  /* Java would take a ptrace stop of its own child for an exit, so the subject is a grandchild. */
  if (fork() != 0) exit(wait(NULL) < 0);
  struct stack shared = read_stack(), extra = read_stack();
  if (unshare(CLONE_NEWUTS) != 0 || dup2(socket(AF_UNIX, SOCK_STREAM, 0), 9) != 9) finish("FAILED(%ld)\n", errno);
  if (strcmp(mode, "hiding") == 0) hide();
  if (strcmp(mode, "traced") == 0 && ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0) finish("FAILED(%ld)\n", errno);
  install(shared);
  pthread_t thread;
  pthread_create(&thread, NULL, second_thread, &extra);
  pthread_join(thread, NULL);
}

int main(int argc, char **argv) {
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  if (argc == 2 && strcmp(argv[1], "calls") != 0) stay(argv[1]);
  else calls();
  return 0;
}
