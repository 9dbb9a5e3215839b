# Settings of the public page. docs/site.md describes each.
siteVersion: 1
publisher: Securely

# An email address, or a link that begins with https://. Without one, the closing invitation has no button.
contact:

# Each must be reviewed, and patched or not-affected on the kernel that the page names.
cases:
  - CVE-2026-43499 # futex (GhostLock)
  - CVE-2026-46274 # io_uring
  - CVE-2026-23111 # nf_tables
  - CVE-2025-38686 # userfaultfd
