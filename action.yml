name: resillint
description: Find the bugs that turn one slow dependency into an outage.
branding:
  icon: shield
  color: blue

inputs:
  packages:
    description: Packages to check, separated by white space.
    default: ./...
  working-directory:
    description: The folder of the Go module.
    default: .
  new-from-rev:
    description: Report only what is new since the merge base with this revision. Needs a checkout with fetch-depth 0. Empty reports everything.
    default: ${{ github.event.pull_request.base.sha }}
  baseline:
    description: Report only what this baseline file does not list. Relative to working-directory.
    default: ""
  flags:
    description: More flags, separated by white space, such as -strict -tags=integration. Quotes have no meaning.
    default: ""
  sarif-file:
    description: Also write the findings to this file as SARIF. Relative to the workspace.
    default: ""

# Inputs reach the scripts through the environment only, never as code.
runs:
  using: composite
  steps:
    - name: Identify resillint
      id: tool
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        sum=$({ find go.mod go.sum source.go cmd internal passes -type f -print0 | sort -z | xargs -0 cat; go env GOVERSION; } | git hash-object --stdin)
        echo "sum=$sum" >> "$GITHUB_OUTPUT"

    - name: Restore resillint and its cache
      id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/resillint
        key: resillint-${{ runner.os }}-${{ runner.arch }}-${{ steps.tool.outputs.sum }}-${{ github.sha }}
        restore-keys: resillint-${{ runner.os }}-${{ runner.arch }}-${{ steps.tool.outputs.sum }}-

    - name: Build resillint
      if: steps.cache.outputs.cache-matched-key == ''
      shell: bash
      env:
        GOTOOLCHAIN: auto
        GOWORK: "off"
        GOFLAGS: -buildvcs=false
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/resillint/bin/" ./cmd/resillint

    - name: Run resillint
      id: run
      shell: bash
      env:
        PACKAGES: ${{ inputs.packages }}
        DIRECTORY: ${{ inputs.working-directory }}
        REVISION: ${{ inputs.new-from-rev }}
        BASELINE: ${{ inputs.baseline }}
        FLAGS: ${{ inputs.flags }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        export RESILLINT_CACHE="$RUNNER_TEMP/resillint/cache"
        set -f # split $FLAGS and $PACKAGES into words, but expand no file names
        # shellcheck disable=SC2086
        lint() {
          "$RUNNER_TEMP/resillint/bin/resillint" -C="$DIRECTORY" -new-from-rev="$REVISION" -baseline="$BASELINE" \
            $FLAGS -format="$1" -- $PACKAGES
        }
        status=0
        lint github || status=$?

        # The other formats come from the cache.
        if [ -n "$SARIF_FILE" ]; then
          lint sarif > "$SARIF_FILE" 2> /dev/null || true
        fi
        {
          case $status in
            0) echo "### resillint: nothing to report" ;;
            1) echo "### resillint: findings" ;;
            *) echo "### resillint: the check did not complete" ;;
          esac
          echo
          # Indented lines are shown as they are, whatever the analysed code put in them.
          { lint text 2>&1 || true; } | sed -n -e '1,500s/^/    /p' -e '501s/.*/    (the log has more)/p'
        } >> "$GITHUB_STEP_SUMMARY"
        exit $status

    - name: Save resillint and its cache
      if: ${{ !cancelled() && steps.run.outcome != 'skipped' && steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/resillint
        key: ${{ steps.cache.outputs.cache-primary-key }}
