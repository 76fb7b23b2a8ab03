name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # builds without releasing

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs a C library at least as new as its builder's, so it is made in an
        # older system than GitHub's runners have.
        include:
          - { os: windows-latest }
          - { os: macos-latest }
          - { os: ubuntu-24.04, container: "ubuntu:22.04" }
          - { os: ubuntu-24.04-arm, container: "ubuntu:22.04" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/checkout@v4
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v5
        with: { python-version: "3.13" }
      - if: runner.os == 'Linux'
        uses: astral-sh/setup-uv@v6
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: grep -Fq "version = \"${GITHUB_REF_NAME#v}\"" pyproject.toml
      - if: runner.os == 'Linux'
        run: |
          apt-get update -qq
          apt-get install -y -qq binutils ca-certificates libgl1 libegl1 libgl1-mesa-dri
          uv venv --seed --managed-python --python 3.13 /opt/python
          echo /opt/python/bin >> "$GITHUB_PATH"
      - run: python -m pip install -e ".[standalone]" -c requirements-dev.lock
      - run: python -m tools.standalone ${{ runner.os != 'Linux' && '--no-opengl' || '' }}
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.os }}", path: dist/*, if-no-files-found: error }

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { path: dist, merge-multiple: true }
      # A draft, so that each download can be played before it is published.
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --title "Tanks 3D ${GITHUB_REF_NAME#v}" --notes "See CHANGELOG.md and docs/downloads.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
