openapi: 3.1.0
info:
  title: playd
  version: "1"
  description: >-
    Sessions for agents: a home, a confined shell with Git, and Go and Python. Every route but the two probes needs a bearer
    token: the server's, or a session's, for which no other session exists.
    Requests with unknown fields are refused. Responses may gain fields, events and endings.
servers: [{url: /}]
security: [{bearer: []}]

paths:
  /livez:
    get:
      operationId: getLiveness
      summary: Whether playd answers
      security: []
      responses:
        "200": {description: It does., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/AnyRoute"}
  /readyz:
    get:
      operationId: getReadiness
      summary: Whether playd takes requests
      security: []
      responses:
        "200": {description: It does. While it stops the status is 503., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/AnyRoute"}
  /mcp:
    post:
      operationId: callMcp
      summary: MCP over Streamable HTTP
      description: The Model Context Protocol defines the messages and headers. A session's token gets the tools for its session.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/JsonRpc"}}}}
      responses:
        "200":
          description: The reply; as events if a tool works for more than a second.
          content:
            application/json: {schema: {$ref: "#/components/schemas/JsonRpc"}}
            text/event-stream: {}
        "202": {description: There is nothing to reply.}
        "400":
          description: The message or its headers are not valid.
          content: {application/json: {schema: {$ref: "#/components/schemas/JsonRpc"}}}
        "404":
          description: From version 2026-07-28, an unknown method.
          content: {application/json: {schema: {$ref: "#/components/schemas/JsonRpc"}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /openapi.json:
    get:
      operationId: getOpenApi
      summary: This document
      responses:
        "200": {description: The document., content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/AnyRoute"}
  /health:
    get:
      operationId: getHealth
      summary: Health, load and limits
      description: A session's token counts its own session and runs alone.
      responses:
        "200":
          description: playd is serving.
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
        default: {$ref: "#/components/responses/AnyRoute"}
  /metrics:
    get:
      operationId: getMetrics
      summary: Prometheus metrics
      responses:
        "200": {description: The text format., content: {text/plain: {schema: {type: string}}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions:
    post:
      operationId: createSession
      summary: Create a session
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewSession"}}}}
      responses:
        "201":
          description: The session, with an empty home.
          headers: {Location: {required: true, description: The session's path., schema: {type: string}}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        default: {$ref: "#/components/responses/AnyRoute"}
    get:
      operationId: listSessions
      summary: List the sessions
      parameters: [{name: label, in: query, description: "Only those with this label: NAME, or NAME=VALUE.", schema: {type: string}}]
      responses:
        "200":
          description: Oldest first.
          content: {application/json: {schema: {$ref: "#/components/schemas/Sessions"}}}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/import:
    post:
      operationId: importSession
      summary: Make a session from an export
      parameters:
        - {name: ttlSeconds, in: query, schema: {type: integer, minimum: 1}}
        - name: keepId
          in: query
          description: The session keeps its id, its token and, without ttlSeconds, its expiry.
          schema: {type: boolean, default: false}
      requestBody: {required: true, content: {application/x-tar: {}, application/gzip: {}}}
      responses:
        "201":
          description: The session.
          headers: {Location: {required: true, description: The session's path., schema: {type: string}}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "507": {$ref: "#/components/responses/DiskLimit"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/replicas:
    get:
      operationId: listReplicas
      summary: List the replicas
      responses:
        "200":
          description: By name. A single playd has none.
          content: {application/json: {schema: {$ref: "#/components/schemas/Replicas"}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/replicas/{replica}/drain:
    parameters: [{name: replica, in: path, required: true, schema: {type: string}}]
    post:
      operationId: drainReplica
      summary: Have a replica take no sessions, and move its own and its bundles to the others
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/DrainOrder"}}}}
      responses:
        "200":
          description: The drain has begun. It is done when listReplicas says drained.
          content: {application/json: {schema: {$ref: "#/components/schemas/Replica"}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/AnyRoute"}
    delete:
      operationId: resumeReplica
      summary: Have a replica take sessions again
      responses:
        "200":
          description: It does.
          content: {application/json: {schema: {$ref: "#/components/schemas/Replica"}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/bundles:
    get:
      operationId: getBundles
      summary: Get every policy bundle that ran, on all replicas
      responses:
        "200":
          description: All of them. If a replica does not answer, the status is 503.
          content: {application/json: {schema: {$ref: "#/components/schemas/Bundles"}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/AnyRoute"}
    delete:
      operationId: pruneBundles
      summary: Delete, on all replicas, the bundles that have long been unused and that no session's runs name
      parameters:
        - {name: unusedSeconds, in: query, required: true, description: At least --max-timeout., schema: {type: integer, minimum: 1}}
      responses:
        "200":
          description: How many files were deleted.
          content: {application/json: {schema: {type: object, required: [deleted], properties: {deleted: {type: integer}}}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}:
    parameters: [{$ref: "#/components/parameters/Session"}]
    get:
      operationId: getSession
      summary: Get a session
      responses:
        "200":
          description: The session.
          content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/AnyRoute"}
    delete:
      operationId: deleteSession
      summary: End a session's runs and delete its files
      responses:
        "204": {description: It is gone.}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/extend:
    parameters: [{$ref: "#/components/parameters/Session"}]
    post:
      operationId: extendSession
      summary: Set when a session expires
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Lifetime"}}}}
      responses:
        "200":
          description: The session.
          content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/fork:
    parameters: [{$ref: "#/components/parameters/Session"}]
    post:
      operationId: forkSession
      summary: Make a session with a copy of this one's files, directory, variables and labels
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewSession"}}}}
      responses:
        "201":
          description: The new session. It has no runs and no token.
          headers: {Location: {required: true, description: The session's path., schema: {type: string}}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "507": {$ref: "#/components/responses/DiskLimit"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/export:
    parameters: [{$ref: "#/components/parameters/Session"}]
    get:
      operationId: exportSession
      summary: Get a whole session as a tar
      responses:
        "200": {description: "It holds home/, tmp/, runs.zip and manifest.json.", content: {application/x-tar: {}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "507": {$ref: "#/components/responses/DiskLimit"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/token:
    parameters: [{$ref: "#/components/parameters/Session"}]
    post:
      operationId: issueToken
      summary: Make a token that reaches this session alone, in place of any that it had
      responses:
        "201":
          description: The token. It is not shown again.
          content: {application/json: {schema: {type: object, required: [token], properties: {token: {type: string}}}}}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        default: {$ref: "#/components/responses/AnyRoute"}
    delete:
      operationId: revokeToken
      summary: End the session's token
      responses:
        "204": {description: It has none.}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/runs:
    parameters: [{$ref: "#/components/parameters/Session"}]
    post:
      operationId: run
      summary: Run a command or source
      description: >-
        The headers come at once. The body is one Result, after a space for each second of waiting; or with `stream`, or
        `Accept: application/x-ndjson`, one Event on each line. If the client goes away, the run is cancelled, unless it has
        `detach`.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/RunRequest"}}}}
      responses:
        "200":
          description: The run has started. How it ends is in the body.
          headers: {Location: {required: true, description: The run's path., schema: {type: string}}}
          content:
            application/json: {schema: {$ref: "#/components/schemas/Result"}}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/Event"}}
        "202":
          description: The detached run has started.
          headers: {Location: {required: true, description: The run's path., schema: {type: string}}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Started"}}}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        default: {$ref: "#/components/responses/AnyRoute"}
    get:
      operationId: listRuns
      summary: List a session's runs
      parameters:
        - name: limit
          in: query
          description: How many of the newest.
          schema: {type: integer, minimum: 0, maximum: 1000, default: 100}
      responses:
        "200":
          description: The runs.
          content: {application/json: {schema: {$ref: "#/components/schemas/Runs"}}}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/runs/{run}:
    parameters: [{$ref: "#/components/parameters/Session"}, {$ref: "#/components/parameters/Run"}]
    get:
      operationId: getRun
      summary: Get a run that has ended
      responses:
        "200":
          description: The run, without its output.
          content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/runs/{run}/output:
    parameters: [{$ref: "#/components/parameters/Session"}, {$ref: "#/components/parameters/Run"}]
    get:
      operationId: readOutput
      summary: Read a run's output so far, or wait for it
      parameters:
        - {name: stdoutOffset, in: query, description: "In bytes; if negative, from the end.", schema: {type: integer, format: int64, default: 0}}
        - {name: stderrOffset, in: query, schema: {type: integer, format: int64, default: 0}}
        - name: maxOutputBytes
          in: query
          description: Of each stream.
          schema: {type: integer, minimum: 0, maximum: 4194304, default: 1048576}
        - {name: waitSeconds, in: query, description: More than 50 counts as 50., schema: {type: integer, minimum: 0, default: 0}}
        - name: until
          in: query
          description: With output, the wait also ends when there is output past an offset.
          schema: {type: string, enum: [end, output], default: end}
      responses:
        "200":
          description: A page of each stream.
          content: {application/json: {schema: {$ref: "#/components/schemas/Output"}}}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/runs/{run}/stdin:
    parameters: [{$ref: "#/components/parameters/Session"}, {$ref: "#/components/parameters/Run"}]
    post:
      operationId: addInput
      summary: Add to the input of a run that has keepStdinOpen
      parameters: [{name: close, in: query, description: Then end the input., schema: {type: boolean}}]
      requestBody: {content: {application/octet-stream: {}}}
      responses:
        "204": {description: The bytes are queued.}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/runs/{run}/cancel:
    parameters: [{$ref: "#/components/parameters/Session"}, {$ref: "#/components/parameters/Run"}]
    post:
      operationId: cancelRun
      summary: Cancel a run
      responses:
        "200":
          description: Nothing of the run is left. One that had ended keeps its ending.
          content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/runs/{run}/bundle:
    parameters: [{$ref: "#/components/parameters/Session"}, {$ref: "#/components/parameters/Run"}]
    get:
      operationId: getRunBundle
      summary: Get the policy bundle of a run that has ended
      responses:
        "200":
          description: The bundle.
          content: {application/json: {schema: {$ref: "#/components/schemas/Bundle"}}}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/bundles/{revision}:
    parameters: [{$ref: "#/components/parameters/Session"}, {$ref: "#/components/parameters/Revision"}]
    get:
      operationId: getBundle
      summary: Get a policy bundle by its revision, such as a guest's
      responses:
        "200":
          description: The bundle.
          content: {application/json: {schema: {$ref: "#/components/schemas/Bundle"}}}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/files:
    parameters: [{$ref: "#/components/parameters/Session"}]
    get:
      operationId: listFiles
      summary: List a folder
      parameters: [{name: path, in: query, description: By default the home., schema: {type: string}}]
      responses:
        "200":
          description: Its entries, by name.
          content: {application/json: {schema: {$ref: "#/components/schemas/Files"}}}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/file:
    parameters: [{$ref: "#/components/parameters/Session"}, {$ref: "#/components/parameters/Path"}]
    get:
      operationId: readFile
      summary: Read a file
      responses:
        "200": {description: Its bytes., content: {application/octet-stream: {}}}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/AnyRoute"}
    put:
      operationId: writeFile
      summary: Create or replace a file in one step, with the folders above it
      requestBody: {content: {application/octet-stream: {}}}
      responses:
        "204": {description: It is written.}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "507": {$ref: "#/components/responses/DiskLimit"}
        default: {$ref: "#/components/responses/AnyRoute"}
    delete:
      operationId: deleteFile
      summary: Delete a file, a link or a folder
      parameters: [{name: recursive, in: query, description: With all that a folder holds., schema: {type: boolean, default: false}}]
      responses:
        "204": {description: It is gone.}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "507": {$ref: "#/components/responses/DiskLimit"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/move:
    parameters: [{$ref: "#/components/parameters/Session"}]
    post:
      operationId: moveFile
      summary: Give a file or folder a new path, and make the folders above that
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Move"}}}}
      responses:
        "204": {description: It is moved.}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "507": {$ref: "#/components/responses/DiskLimit"}
        default: {$ref: "#/components/responses/AnyRoute"}
  /v1/sessions/{session}/archive:
    parameters:
      - {$ref: "#/components/parameters/Session"}
      - {name: path, in: query, description: A folder. By default the home., schema: {type: string}}
    get:
      operationId: readArchive
      summary: Get what a folder holds, as a tar
      responses:
        "200": {description: Links are not followed., content: {application/x-tar: {}}}
        "404": {$ref: "#/components/responses/NotFound"}
        "507": {$ref: "#/components/responses/DiskLimit"}
        default: {$ref: "#/components/responses/AnyRoute"}
    put:
      operationId: writeArchive
      summary: Unpack a tar over what a folder holds
      requestBody: {required: true, content: {application/x-tar: {}, application/gzip: {}}}
      responses:
        "204": {description: It is unpacked.}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "507": {$ref: "#/components/responses/DiskLimit"}
        default: {$ref: "#/components/responses/AnyRoute"}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}

  parameters:
    Session: {name: session, in: path, required: true, schema: {type: string}}
    Run: {name: run, in: path, required: true, schema: {type: string}}
    Revision: {name: revision, in: path, required: true, schema: {$ref: "#/components/schemas/Revision"}}
    Path:
      name: path
      in: query
      required: true
      description: Relative to the home, or beginning /home/guest/ or /tmp/. A plus sign is %2B.
      schema: {type: string}

  responses:
    AnyRoute:
      description: >-
        Any route may answer 400 (bad-request), 401 (unauthorized), 429 (overloaded), 431 (headers-too-large),
        500 (internal) or 503 (shutting-down, unavailable or interrupted). After 429 and 503 nothing was done, except that
        an interrupted request may have been carried out.
      headers: {Retry-After: {description: "Seconds, with 429 and 503.", schema: {type: integer}}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Forbidden:
      description: It takes the server's token; or for /mcp, the Origin is not allowed.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    NotFound:
      description: No such session, run, kept output, bundle, file or replica.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Conflict:
      description: The run has not ended; or for input, it has, or its input is closed; or a file or session is in the way.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    TooLarge:
      description: The body is over 16 MiB; or for a file or an archive, more than a session can hold.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    DiskLimit:
      description: The files do not fit the session's limits.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}

  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error:
          type: object
          required: [code, message]
          properties:
            code:
              type: string
              enum: [bad-request, unauthorized, forbidden, not-found, method-not-allowed, conflict, too-large, overloaded,
                     headers-too-large, internal, shutting-down, unavailable, interrupted, disk-limit]
            message: {type: string}
    Health:
      type: object
      required: [status, version, sessions, activeRuns, cgroups, limits]
      properties:
        status: {type: string, const: ok}
        version: {type: string}
        sessions: {type: integer}
        activeRuns: {type: integer}
        cgroups: {type: boolean, description: Whether sessions have cgroups of their own.}
        limits:
          type: object
          properties:
            sessions: {type: integer, format: int64}
            runs: {type: integer, format: int64}
            ttlSeconds: {type: integer, format: int64}
            maxTtlSeconds: {type: integer, format: int64}
            timeoutSeconds: {type: integer, format: int64}
            maxTimeoutSeconds: {type: integer, format: int64}
            sessionRuns: {type: integer, format: int64}
            processes: {type: integer, format: int64}
            memoryBytes: {type: integer, format: int64}
            diskBytes: {type: integer, format: int64}
            files: {type: integer, format: int64}
            outputBytes: {type: integer, format: int64}
    Lifetime:
      type: object
      properties:
        ttlSeconds: {type: number, exclusiveMinimum: 0, description: From now. By default that of --ttl.}
    NewSession:
      type: object
      description: A fork's labels and variables are added to those of its source.
      properties:
        ttlSeconds: {type: number, exclusiveMinimum: 0, description: From now. By default that of --ttl.}
        labels: {$ref: "#/components/schemas/Labels"}
        environment: {type: object, additionalProperties: {type: string}}
    Labels:
      type: object
      maxProperties: 64
      propertyNames: {pattern: "^[^=]{1,128}$"}
      additionalProperties: {type: string, maxLength: 1024}
    Session:
      type: object
      required: [id, created, expires, directory, environment, labels, activeRuns, diskBytes]
      properties:
        id: {type: string}
        created: {type: string, format: date-time}
        expires: {type: string, format: date-time}
        directory: {type: string, description: Where the next command starts.}
        environment: {type: object, additionalProperties: {type: string}}
        labels: {$ref: "#/components/schemas/Labels"}
        activeRuns: {type: integer}
        diskBytes: {type: integer, format: int64, description: As last measured.}
        replica: {type: string, description: "The one that has it now, if playd has replicas."}
    Sessions:
      type: object
      required: [sessions]
      properties:
        sessions: {type: array, items: {$ref: "#/components/schemas/Session"}}
        unanswered: {type: array, items: {type: string}, description: The replicas whose sessions are missing from the list.}
    Replica:
      type: object
      required: [name, state]
      properties:
        name: {type: string}
        state: {type: string, enum: [serving, draining, drained, unreachable]}
        sessions: {type: integer}
        room: {type: integer, description: How many more sessions it would take.}
        problems: {type: array, items: {type: string}, description: What holds up its drain or a move.}
    Replicas:
      type: object
      required: [replicas]
      properties:
        replicas: {type: array, items: {$ref: "#/components/schemas/Replica"}}
    DrainOrder:
      type: object
      properties:
        graceSeconds: {type: integer, minimum: 0, default: 30, description: How long runs may go on before they are cancelled.}
    Bundles:
      type: object
      required: [replicas, bundles]
      properties:
        replicas: {type: array, items: {type: string}, description: Those that they come from.}
        bundles: {type: object, additionalProperties: {$ref: "#/components/schemas/Bundle"}, description: By the name of its file.}
    RunRequest:
      type: object
      description: Exactly one of command, source and files.
      properties:
        command: {type: string, description: For bash. Its directory and exported variables are those of the next.}
        source: {type: string, description: A program of one file.}
        files:
          type: object
          description: A program, as relative path to text. Python starts at main.py.
          additionalProperties: {type: string}
        language: {type: string, enum: [go, python], description: Required with source or files.}
        arguments: {type: array, items: {type: string}, description: "The program's, or a command's $1 and onward."}
        environment: {type: object, additionalProperties: {type: string}, description: For this run alone.}
        directory: {type: string, description: "For this run alone. Relative to the home, or absolute."}
        detach:
          type: boolean
          default: false
          description: Answer at once. The run leaves no directory or variables, and by default has the longest timeout.
        stdin: {type: string}
        stdinBase64: {type: string, contentEncoding: base64, description: In place of stdin.}
        keepStdinOpen: {type: boolean, default: false, description: More input may come through addInput.}
        timeoutSeconds: {type: number, exclusiveMinimum: 0, description: Compiling counts. By default that of --timeout.}
        stream: {type: boolean, default: false}
        maxOutputBytes:
          type: integer
          minimum: 0
          maximum: 4194304
          default: 1048576
          description: How much of each stream a Result holds. Events are never cut.
    Ending:
      type: string
      enum: [exited, rejected, timed-out, out-of-memory, policy-violation, output-limit, disk-limit, process-limit,
             cancelled, failed]
    Revision: {type: string, pattern: "^sha256:[0-9a-f]{64}$"}
    Run:
      type: object
      required: [id, kind, command, ending, exitStatus, started, durationMillis, guests, notes]
      properties:
        id: {type: string}
        kind: {type: string, enum: [shell, go, python]}
        command: {type: string}
        ending: {$ref: "#/components/schemas/Ending"}
        exitStatus: {type: integer}
        message: {type: string, description: "Why it ended, unless it did so by itself."}
        policyRevision: {$ref: "#/components/schemas/Revision"}
        started: {type: string, format: date-time}
        durationMillis: {type: integer, format: int64}
        guests: {type: array, items: {$ref: "#/components/schemas/Guest"}}
        notes:
          type: array
          items: {type: string}
          description: Sentences on what the output does not show, or on what to do instead. Their wording may change.
    Guest:
      type: object
      description: A program that a command had the dispatcher run. It has no revision if nothing was launched.
      required: [command, ending, exitStatus]
      properties:
        command: {type: string}
        ending: {$ref: "#/components/schemas/Ending"}
        exitStatus: {type: integer}
        message: {type: string}
        policyRevision: {$ref: "#/components/schemas/Revision"}
    Runs:
      type: object
      required: [running, runs]
      properties:
        running: {type: array, items: {type: string}, description: The ids of the runs in progress.}
        runs: {type: array, items: {$ref: "#/components/schemas/Run"}, description: "Those that have ended, oldest first."}
    Result:
      type: object
      description: A stream past maxOutputBytes keeps its start and its end, with a line between that counts the rest.
      required: [run, stdout, stderr]
      properties:
        run: {$ref: "#/components/schemas/Run"}
        stdout: {type: string}
        stdoutBase64: {$ref: "#/components/schemas/ExactBytes"}
        stdoutOmittedBytes: {type: integer, format: int64}
        stderr: {type: string}
        stderrBase64: {$ref: "#/components/schemas/ExactBytes"}
        stderrOmittedBytes: {type: integer, format: int64}
    Started:
      type: object
      required: [id, running]
      properties:
        id: {type: string}
        running: {type: boolean, const: true}
    Output:
      type: object
      description: A stream's Bytes is its size so far, and its NextOffset is where this page ends.
      required: [id, running, stdout, stdoutNextOffset, stdoutBytes, stderr, stderrNextOffset, stderrBytes]
      properties:
        id: {type: string}
        running: {type: boolean, description: "Once it is false, run is present and the sizes are final."}
        run: {$ref: "#/components/schemas/Run"}
        stdout: {type: string}
        stdoutBase64: {$ref: "#/components/schemas/ExactBytes"}
        stdoutNextOffset: {type: integer, format: int64}
        stdoutBytes: {type: integer, format: int64}
        stderr: {type: string}
        stderrBase64: {$ref: "#/components/schemas/ExactBytes"}
        stderrNextOffset: {type: integer, format: int64}
        stderrBytes: {type: integer, format: int64}
    Move:
      type: object
      required: [from, to]
      properties:
        from: {type: string}
        to: {type: string, description: "The new path itself, not a folder to move into."}
        overwrite: {type: boolean, default: false}
    JsonRpc: {type: [object, array], description: A JSON-RPC 2.0 message or batch.}
    Event:
      type: object
      description: First started (id); then stdout and stderr (data), or a heartbeat each silent second; last result (run).
      required: [event]
      properties:
        event: {type: string, enum: [started, stdout, stderr, heartbeat, result]}
        id: {type: string}
        data: {type: string}
        dataBase64: {$ref: "#/components/schemas/ExactBytes"}
        run: {$ref: "#/components/schemas/Run"}
    ExactBytes:
      type: string
      contentEncoding: base64
      description: Present if the bytes are not UTF-8. The text beside it then has U+FFFD in their place.
    Bundle: {type: object, description: "A policy bundle, as joulebox-assess --policy reads it."}
    Files:
      type: object
      required: [files]
      properties:
        files:
          type: array
          items:
            type: object
            required: [name, kind, size, mode, modified]
            properties:
              name: {type: string}
              kind: {type: string, enum: [file, folder, link, other]}
              size: {type: integer, format: int64}
              mode: {type: string, pattern: "^[0-7]{4}$"}
              modified: {type: string, format: date-time}
