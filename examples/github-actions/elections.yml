# For a project that keeps Hustings in the folder hustings/, say as a submodule,
# and a suite of its own in suite.json.
name: Elections
on: [push, pull_request]
permissions:
  contents: read

jobs:
  suite:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: { submodules: true }
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 17, cache: maven }
      - run: hustings/hustings verify suite.json --junit-xml out/report.xml --traces out
      - uses: actions/upload-artifact@v7
        if: always()
        with: { name: report-and-traces, path: out }
      - uses: actions/upload-artifact@v7
        if: always()
        with: { name: jar, path: hustings/src/target/hustings.jar }

  sweep:
    needs: suite
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 17 }
      - uses: actions/download-artifact@v7
        with: { name: jar }
      - run: >
          java -jar hustings.jar check van-leeuwen-tan --topology ring:8 --ids all
          --shard ${{ matrix.shard }}/4 --results shard-${{ matrix.shard }}.jsonl
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.jsonl

  # The verdict on the whole sweep. It fails if a shard is missing.
  merge:
    needs: sweep
    if: ${{ !cancelled() && needs.sweep.result != 'skipped' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 17 }
      - uses: actions/download-artifact@v7
        with: { name: jar }
      - uses: actions/download-artifact@v7
        with: { pattern: shard-*, merge-multiple: true }
      - run: java -jar hustings.jar merge shard-*.jsonl --trace sweep.trace.json
      - name: Show the counterexample in the summary
        if: failure() && hashFiles('sweep.trace.json') != ''
        run: |
          java -jar hustings.jar replay sweep.trace.json --html sweep.html --mermaid sweep.mmd || true
          { echo '```mermaid'; cat sweep.mmd; echo '```'; } >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: failure()
        with: { name: sweep-trace, path: sweep.* }

  # On a runner of your own that already has Java 17 and Java PathFinder. A pull request may hold
  # anybody's code, so it never runs here. One can also edit this file: in a public repository,
  # require approval for workflows from forks.
  jpf:
    needs: suite
    if: github.event_name == 'push'
    runs-on: [self-hosted]
    steps:
      - uses: actions/download-artifact@v7
        with: { name: jar }
      - run: java -jar hustings.jar verify --require-jpf
