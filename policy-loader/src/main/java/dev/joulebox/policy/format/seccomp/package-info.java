/** Internal: seccomp profiles, compiled as container engines and libseccomp compile them. */
package dev.joulebox.policy.format.seccomp;
