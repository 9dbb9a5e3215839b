# What an agent reads. Catalog builds each tool's input schema from the parameters that the tool names.
instructions: >-
  Joulebox is a sandbox in which to write, run and commit Go and Python. Call create_session once, and pass its id as
  "session" to the other tools. A session is a home folder, /home/guest, with bash, the usual text tools and git.
  Use write_file and run_command as you would an editor and a terminal, or run_source for a program that needs no file.
  There is no network, no package can be installed, and no file in the home can be executed: run scripts as
  "bash script.sh", programs with "go run" or "python3", and tests with "go test" or "pytest". Files stay until the
  session expires or is deleted.

parameters:
  session: {type: string, description: The id that create_session or list_sessions gave.}
  run: {type: string, description: "A run's id, from its result or from list_runs."}
  ttlSeconds:
    type: number
    exclusiveMinimum: 0
    description: How long from now the session lives. Using it does not extend it. get_status has the default and the most.
  command: {type: string, description: "For bash. It may have many lines, pipes and heredocs."}
  language: {type: string, enum: [go, python], description: The language of the source.}
  source: {type: string, description: "A whole program in one file; in Go, package main. Give this or files."}
  files:
    type: object
    additionalProperties: {type: string}
    description: A program of several files, as relative path to text. Python starts at main.py. Give this or source.
  arguments: {type: array, items: {type: string}, description: "The program's arguments, after its name."}
  environment: {type: object, additionalProperties: {type: string}, description: Variables for this run alone.}
  stdin: {type: string, description: Standard input. Without it the input is empty; nothing can prompt.}
  stdinBase64: {type: string, description: "Standard input that is not text, in place of stdin."}
  timeoutSeconds:
    type: number
    exclusiveMinimum: 0
    description: The run is killed after this long, compiling included. 120 unless the server is set otherwise.
  maxOutputBytes:
    type: integer
    minimum: 0
    maximum: 4194304
    description: How much of each stream to return (default 16384). Of more, you get the start and the end.
  limit: {type: integer, minimum: 0, maximum: 1000, description: How many of the newest runs (default 10).}
  policyRevision: {type: string, description: "A revision (sha256:...) from a run or from one of its guests."}
  path: {type: string, description: "Relative to the home, not to the shell's directory; or beginning /home/guest/."}
  offset: {type: integer, minimum: 0, description: The byte to start at (default 0).}
  maxBytes: {type: integer, minimum: 4, maximum: 4194304, description: The most to return (default 65536).}
  content: {type: string, description: The whole text of the file.}
  contentBase64: {type: string, description: "The bytes of a file that is not text, in place of content."}

tools:
  - name: create_session
    description: >-
      Makes a session with an empty home, and returns its id and when it expires. Call this first, and keep one session
      for a whole task.
    optional: [ttlSeconds]
    annotations: {destructiveHint: false}
  - name: run_command
    description: >-
      Runs a bash command in a session and waits for it. The working directory and exported variables carry over to the
      next command; background processes do not. /tmp lasts as long as the session, and your programs share it. There
      are coreutils, grep, sed, awk, find, xargs, diff, patch, tar, gzip and local git, with an author already set, and
      where the host has them jq, sqlite3, unzip, zip, xz, rg, make, file, tree, xxd, bc and ps. "go run", "go test" (with
      -cover, -coverprofile, -json and -tags), "go tool cover -func", "go vet" and "gofmt" work with Go's standard
      library, and "python3" runs a subset of Python; a program that uses what is not supported is rejected with the
      reason. There is no network, and nothing in the home can be executed (use "bash script.sh").
      Returns stdout, stderr and run. Success is run.ending "exited" with run.exitStatus 0. The other endings are
      rejected (refused, or does not compile: see stderr), timed-out, out-of-memory, policy-violation, output-limit,
      disk-limit (delete files to go on), process-limit, cancelled, and failed (a fault of the sandbox). run.guests has
      the ending of each Go or Python program that the command ran. Read run.notes: they say what the output does not
      show, and what to do instead. Output that is not UTF-8 also comes in stdoutBase64 or stderrBase64.
    required: [session, command]
    optional: [stdin, stdinBase64, environment, timeoutSeconds, maxOutputBytes]
  - name: run_source
    description: >-
      Compiles and runs a Go or Python program from the text that you give, with no shell and without saving it. It can
      read and write the session's files. Only standard libraries are there, and no network or subprocesses. The result is
      that of run_command; if run.ending is "rejected", stderr has the file, line and cause.
    required: [session, language]
    optional: [source, files, arguments, stdin, stdinBase64, environment, timeoutSeconds, maxOutputBytes]
  - name: write_file
    description: Creates or replaces a file in the home in one step, and makes the folders above it.
    required: [session, path]
    optional: [content, contentBase64]
    annotations: {idempotentHint: true}
  - name: read_file
    description: >-
      Returns a file's content and size. If nextOffset is present there is more: call again with it as offset. A file that
      is not UTF-8 also comes exactly, in contentBase64.
    required: [session, path]
    optional: [offset, maxBytes]
    annotations: {readOnlyHint: true}
  - name: list_files
    description: Lists one folder (by default the home) with each entry's kind, size, mode and time of change.
    required: [session]
    optional: [path]
    annotations: {readOnlyHint: true}
  - name: list_runs
    description: Returns the ids of a session's runs in progress, and the results of the newest that have ended, without output.
    required: [session]
    optional: [limit]
    annotations: {readOnlyHint: true}
  - name: cancel_run
    description: Kills a run in progress and all that it started, and returns its result. list_runs has the ids.
    required: [session, run]
    annotations: {idempotentHint: true}
  - name: get_bundle
    description: >-
      Returns the policy that confined a run or one of its guests: seccomp filters, mounts, Landlock rules and limits.
      Give run or policyRevision. It is long, and meant for audits with joulebox-assess; ordinary work does not need it.
    required: [session]
    optional: [run, policyRevision]
    annotations: {readOnlyHint: true}
  - name: list_sessions
    description: Lists the sessions, those from before a restart too, with each one's directory, variables and expiry.
    annotations: {readOnlyHint: true}
  - name: extend_session
    description: Sets a session to expire ttlSeconds from now. When it expires, its files are deleted.
    required: [session]
    optional: [ttlSeconds]
    annotations: {destructiveHint: false}
  - name: delete_session
    description: Ends a session's runs and deletes its files for good. Read out what you need first.
    required: [session]
    annotations: {destructiveHint: true}
  - name: get_status
    description: Returns the server's version, its load, and its limits on time, memory, disk, processes and output.
    annotations: {readOnlyHint: true}
