name: kernlint
description: Lint OpenCL C kernels, with no GPU
inputs:
  args:
    description: Paths and options, separated by spaces
    default: .
  sarif:
    description: Also write SARIF to this file, for github/codeql-action/upload-sarif
    default: ""
  wheel:
    description: The path or URL of a wheel of kernlint, to install instead of building it
    default: ""
runs:
  using: composite
  steps:
    - name: Install kernlint
      shell: bash
      env:
        WHEEL: ${{ inputs.wheel }}
      run: |
        if [[ -n $WHEEL ]]; then
          home=$(mktemp -d "$RUNNER_TEMP/kernlint.XXXXXX")
          python3 -m venv "$home/env"
          "$home/env/bin/pip" install --quiet --disable-pip-version-check --no-index -- "$WHEEL"
          # Not the environment's own folder, whose python would hide the job's.
          mkdir "$home/bin"
          ln -s "$home/env/bin/kernlint" "$home/bin"
          echo "$home/bin" >> "$GITHUB_PATH"
        elif ! command -v kernlint > /dev/null; then
          "$GITHUB_ACTION_PATH/tools/dev" build programs
          echo "$GITHUB_ACTION_PATH/build/bin" >> "$GITHUB_PATH"
        fi
    - name: Lint
      shell: bash
      # Inputs pass through the environment, so that the shell never runs them.
      env:
        ARGS: ${{ inputs.args }}
        SARIF: ${{ inputs.sarif }}
      run: |
        read -rd '' -a args <<< "$ARGS" || true
        [[ -z $SARIF ]] || kernlint check "${args[@]}" --format sarif --output "$SARIF" || true
        kernlint check "${args[@]}" --format github
