# Set the variable JOULEBOX_REPOSITORY to where you keep Joulebox, and JOULEBOX_REF to the tag or commit to use.
# CVEs arrive without a commit, so give the pipeline a daily schedule.
# Only a privileged runner can confine the compiler. On another, name bundles under `policy` in place of each
# `program`: `joulebox policy job.go` prints one.
kernel-gate:
  image: maven:3-eclipse-temurin-17
  variables:
    XDG_DATA_HOME: $CI_PROJECT_DIR/.joulebox/data
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.joulebox/cache
  cache: # Joulebox's build, its store and its compiled programs
    key: joulebox
    paths: [.joulebox]
    when: always
  script:
    - git init -q .joulebox/tool
    - git -C .joulebox/tool fetch -q --depth 1 "${JOULEBOX_REPOSITORY:?}" "${JOULEBOX_REF:-HEAD}"
    - git -C .joulebox/tool checkout -q FETCH_HEAD
    - export PATH="$PWD/.joulebox/tool/bin:$PATH"
    # If a feed is down, the gate itself fails once the cached copy is too old.
    - joulebox-assess sync@PROJECT@ || echo "Some feeds could not be fetched"
    - joulebox-assess gate@PROJECT@ --format junit --output joulebox.xml
  artifacts:
    when: always
    reports: {junit: joulebox.xml}
