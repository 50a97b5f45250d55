name: kernlint
description: Lint OpenCL C kernels, with no GPU
inputs:
  args:
    description: Paths and options, separated by spaces
    default: .
  sarif:
    description: Also write SARIF to this file, for github/codeql-action/upload-sarif
    default: ""
runs:
  using: composite
  steps:
    - name: Build kernlint, unless it is installed
      shell: bash
      run: |
        if ! command -v kernlint > /dev/null; then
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
