# Set the variable JOULEBOX_REPOSITORY to where you keep Joulebox, and JOULEBOX_REF to the tag or commit to use.
name: Kernel gate
on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * *" # CVEs arrive without a commit
jobs:
  kernel-gate:
    runs-on: ubuntu-24.04
    permissions: {contents: read, actions: read, security-events: write}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "17"}
      - id: day
        run: echo "date=$(date -u +%F)" >> "$GITHUB_OUTPUT"
      - name: Restore Joulebox's build, its store and its compiled programs
        id: cache
        uses: actions/cache/restore@v4
        with:
          path: |
            ~/joulebox
            ~/.local/share/joulebox
            ~/.cache/joulebox
          key: joulebox-${{ runner.arch }}-${{ vars.JOULEBOX_REF }}-${{ steps.day.outputs.date }}
          restore-keys: joulebox-${{ runner.arch }}-
      - name: Get Joulebox
        env:
          JOULEBOX_REPOSITORY: ${{ vars.JOULEBOX_REPOSITORY }}
          JOULEBOX_REF: ${{ vars.JOULEBOX_REF }}
        run: |
          git init -q ~/joulebox
          git -C ~/joulebox fetch -q --depth 1 "${JOULEBOX_REPOSITORY:?}" "${JOULEBOX_REF:-HEAD}"
          git -C ~/joulebox checkout -q FETCH_HEAD
          echo "$HOME/joulebox/bin" >> "$GITHUB_PATH"
      - name: Get the CVE records # If a feed is down, the gate itself fails once the cached copy is too old.
        run: joulebox-assess sync@PROJECT@ || echo "::warning::Some feeds could not be fetched"
      - name: Allow the user namespaces that confine the compiler
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: joulebox-assess gate@PROJECT@ --format sarif --output joulebox.sarif
      - if: ${{ !cancelled() }}
        run: joulebox-assess gate@PROJECT@ --format markdown >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && steps.cache.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v4
        with:
          path: |
            ~/joulebox
            ~/.local/share/joulebox
            ~/.cache/joulebox
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - if: ${{ !cancelled() && hashFiles('joulebox.sarif') != '' }}
        continue-on-error: true # A private repository may have no code scanning.
        uses: github/codeql-action/upload-sarif@v4
        with: {sarif_file: joulebox.sarif, category: joulebox}
