# What an agent reads. Catalog builds each tool's input schema from the parameters that the tool names.
instructions: >-
  Joulebox is a sandbox in which to write, run and commit Go and Python. A session is a home folder, /home/guest, with
  bash, the usual text tools and git. Use write_file and run_command as you would an editor and a terminal, or run_source
  for a program that needs no file. For a job of a minute or more, set detach and follow it with read_output.
  There is no network, no package can be installed, and no file in the home can be executed: run scripts as
  "bash script.sh", programs with "go run" or "python3", and tests with "go test" or "pytest". Files stay until the
  session expires or is deleted.
withAllSessions: Call create_session once, and pass its id as "session" to the other tools.
withOneSession: You have a session already, and every tool works in it.

parameters:
  session: {type: string, description: The id that create_session or list_sessions gave.}
  session/own: {type: string, description: "Leave it out: you have one session."}
  run: {type: string, description: "A run's id, from its result or from list_runs."}
  run/newest: {type: string, description: "A run's id. By default the run that began last."}
  labels: {type: object, additionalProperties: {type: string}, description: Names and values by which to find it again.}
  label: {type: string, description: "Only sessions with this label: NAME, or NAME=VALUE."}
  environment/session: {type: object, additionalProperties: {type: string}, description: Variables that its commands start with.}
  keepId: {type: boolean, description: "Move the session here: it keeps its id, its token and its expiry."}
  directory:
    type: string
    description: Where this run works, relative to the home or absolute. The session's own directory stays as it is.
  detach:
    type: boolean
    description: >-
      Return the run's id at once, and let it go on; follow it with read_output. It leaves the session's directory and
      variables as they are.
  keepStdinOpen: {type: boolean, description: "With detach, more input may come through write_input."}
  stdin/more: {type: string, description: What to add to the input.}
  close: {type: boolean, description: Then end the input.}
  stdoutOffset: {type: integer, description: "The byte to start at: 0, the last stdoutNextOffset, or -N for the last N."}
  stderrOffset: {type: integer, description: The same for stderr.}
  maxOutputBytes/page: {type: integer, minimum: 0, maximum: 4194304, description: The most of each stream (default 16384).}
  waitSeconds: {type: integer, minimum: 0, description: "First wait this long for the run, 50 at most (default 0)."}
  until: {type: string, enum: [end, output], description: "What ends the wait: the run's end (default), or also new output."}
  from: {type: string, description: "The file or folder, relative to the home."}
  to: {type: string, description: "Its new path, with its own name at the end."}
  overwrite: {type: boolean, description: Replace a file that has that path.}
  recursive: {type: boolean, description: Delete a folder with all that it holds.}
  path/folder: {type: string, description: "A folder, relative to the home. By default the home."}
  offset/entry: {type: integer, minimum: 0, description: The entry to start at (default 0).}
  maxBytes/archive: {type: integer, minimum: 4, maximum: 4194304, description: "The most to return; a page has 1 MiB at most."}
  contentBase64/archive: {type: string, description: "A tar archive, plain or gzipped, in Base64."}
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
    description: The run is killed after this long, compiling included. 120, or 3600 with detach, unless the server is set otherwise.
  maxOutputBytes:
    type: integer
    minimum: 0
    maximum: 4194304
    description: How much of each stream to return (default 16384). Of more, you get the start and the end.
  limit: {type: integer, minimum: 0, maximum: 1000, description: How many of the newest runs (default 10).}
  policyRevision: {type: string, description: "A revision (sha256:...) from a run or from one of its guests."}
  path: {type: string, description: "Relative to the home, not to the shell's directory; or beginning /home/guest/ or /tmp/."}
  offset: {type: integer, minimum: 0, description: The byte to start at (default 0).}
  maxBytes: {type: integer, minimum: 4, maximum: 4194304, description: The most to return (default 65536).}
  content: {type: string, description: The whole text of the file.}
  contentBase64: {type: string, description: "The bytes of a file that is not text, in place of content."}

tools:
  - name: create_session
    description: >-
      Makes a session with an empty home, and returns its id and when it expires. Call this first, and keep one session
      for a whole task.
    optional: [ttlSeconds, labels, environment/session]
    serverOnly: true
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
      show, and what to do instead. Output that is not UTF-8 also comes in stdoutBase64 or stderrBase64. If a call times out or its
      output is cut, read_output still has all of it.
    required: [session, command]
    optional: [directory, detach, stdin, stdinBase64, keepStdinOpen, environment, timeoutSeconds, maxOutputBytes]
  - name: run_source
    description: >-
      Compiles and runs a Go or Python program from the text that you give, with no shell and without saving it. It can
      read and write the session's files. Only standard libraries are there, and no network or subprocesses. The result is
      that of run_command; if run.ending is "rejected", stderr has the file, line and cause.
    required: [session, language]
    optional: [source, files, arguments, directory, detach, stdin, stdinBase64, keepStdinOpen, environment, timeoutSeconds,
               maxOutputBytes]
  - name: read_output
    description: >-
      Returns the output of a run so far, whether it is detached, in progress or over, and can wait for it first. While
      "running" is true, call again with stdoutNextOffset and stderrNextOffset as the offsets. Once it has ended, "run" has
      its result. There is more to read while a next offset is below stdoutBytes or stderrBytes.
    required: [session]
    optional: [run/newest, stdoutOffset, stderrOffset, waitSeconds, until, maxOutputBytes/page]
    annotations: {readOnlyHint: true}
  - name: write_input
    description: Adds to the standard input of a detached run that has keepStdinOpen.
    required: [session, run]
    optional: [stdin/more, stdinBase64, close]
  - name: write_file
    description: Creates or replaces a file in the home or /tmp in one step, and makes the folders above it.
    required: [session, path]
    optional: [content, contentBase64]
    annotations: {idempotentHint: true}
  - name: read_file
    description: >-
      Returns a file's content and size. If nextOffset is present there is more: call again with it as offset. A PNG, JPEG,
      GIF or WebP of up to 3 MiB comes as an image, and other binary data as a resource.
    required: [session, path]
    optional: [offset, maxBytes]
    annotations: {readOnlyHint: true}
  - name: list_files
    description: Lists one folder with each entry's kind, size, mode and time of change. If nextOffset is present there are more.
    required: [session]
    optional: [path/folder, offset/entry]
    annotations: {readOnlyHint: true}
  - name: delete_file
    description: Deletes a file, a link or a folder of the home or /tmp.
    required: [session, path]
    optional: [recursive]
    annotations: {destructiveHint: true}
  - name: move_file
    description: Moves or renames a file or folder within the home or within /tmp, and makes the folders above its new path.
    required: [session, from, to]
    optional: [overwrite]
  - name: write_archive
    description: Unpacks a tar archive into a folder, over what is there. For a zip, use write_file and then unzip.
    required: [session, contentBase64/archive]
    optional: [path/folder]
  - name: read_archive
    description: >-
      Returns what a folder holds as a gzipped tar, in a resource, for a program to save. If nextOffset is present there is
      more. Pages belong together if they have the same digest.
    required: [session]
    optional: [path/folder, offset, maxBytes/archive]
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
    description: Lists the sessions, those from before a restart too, with each one's labels, directory, variables and expiry. Those of a replica named in `unanswered` are missing.
    optional: [label]
    annotations: {readOnlyHint: true}
  - name: fork_session
    description: Makes a new session with a copy of one's files, /tmp, directory, variables and labels, to try something apart.
    required: [session]
    optional: [ttlSeconds, labels, environment/session]
    serverOnly: true
    annotations: {destructiveHint: false}
  - name: export_session
    description: Returns a whole session as an archive for import_session, in pages as read_archive does.
    required: [session]
    optional: [offset, maxBytes/archive]
    serverOnly: true
    annotations: {readOnlyHint: true}
  - name: import_session
    description: Makes a session from an export.
    required: [contentBase64/archive]
    optional: [ttlSeconds, keepId]
    serverOnly: true
    annotations: {destructiveHint: false}
  - name: issue_token
    description: Returns a bearer token for playd's HTTP API and /mcp that reaches this session alone. Its earlier token ends.
    required: [session]
    serverOnly: true
  - name: revoke_token
    description: Ends a session's token.
    required: [session]
    serverOnly: true
    annotations: {idempotentHint: true}
  - name: extend_session
    description: Sets a session to expire ttlSeconds from now. When it expires, its files are deleted.
    required: [session]
    optional: [ttlSeconds]
    serverOnly: true
    annotations: {destructiveHint: false}
  - name: delete_session
    description: Ends a session's runs and deletes its files for good. Read out what you need first.
    required: [session]
    serverOnly: true
    annotations: {destructiveHint: true}
  - name: get_status
    description: Returns the server's version, its load, and its limits on time, memory, disk, processes and output.
    annotations: {readOnlyHint: true}
