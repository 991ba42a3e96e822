name: jumpseat
description: Checks a repository's Copilot config and tests its hooks, with a released binary.
inputs:
  version:
    description: A release's tag, or `latest`. By default the tag that the action is used at, if it is one.
    default: ""
  sha256:
    description: The archive's checksum, to pin it. By default the one in the release's SHA256SUMS.
    default: ""
  check-args:
    description: For `jumpseat check`, with spaces between.
    default: --strict
  hook-test-args:
    description: For `jumpseat hook test`, with spaces between. It runs only if the repository has cases.
    default: --as all
  since:
    description: Fail only on findings that are new since this revision. On a pull request the default is its base. `none` counts every finding.
    default: ""
  sarif:
    description: A file to write every finding to, as SARIF.
    default: ""
  token:
    description: For fetching the release. A private copy of this repository needs one that can read it.
    default: ${{ github.token }}
  working-directory:
    description: The project's folder.
    default: .
runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        JUMPSEAT_TOKEN: ${{ inputs.token }}
        JUMPSEAT_SINCE: ${{ inputs.since }}
        JUMPSEAT_BASE: ${{ github.event.pull_request.base.sha }}
        JUMPSEAT_SARIF: ${{ inputs.sarif }}
        JUMPSEAT_VERSION: ${{ inputs.version }}
        JUMPSEAT_SHA256: ${{ inputs.sha256 }}
        JUMPSEAT_CHECK_ARGS: ${{ inputs.check-args }}
        JUMPSEAT_HOOK_TEST_ARGS: ${{ inputs.hook-test-args }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action"
