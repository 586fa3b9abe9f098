#!/usr/bin/env bash
# Each version of the program has a folder of its own, so that building one never disturbs the one in use.

sources=(pyproject.toml README.md assets collection deploy kiosk locales)

pack_sources() {
  tar -c --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner --mode=u+w,go=u,go-w \
    --exclude=__pycache__ "${sources[@]}"
}

# Python counts, because a newer Debian's cannot use what an older one installed.
version_name() {
  { pack_sources && readlink -f /usr/bin/python3; } | sha256sum | cut -c 1-12
}

# Into the folder that is named, unless it is whole already. The caller tests the result, which turns -e off.
build_program() {
  local folder=$1
  [[ ! -f $folder/whole ]] || return 0
  echo "Installing Python packages in $folder"
  local pip=("$folder/bin/python" -I -m pip install --quiet --disable-pip-version-check --no-cache-dir)
  rm -rf "$folder" &&
    mkdir -p "$folder/source" &&
    pack_sources | tar -x -m -C "$folder/source" &&
    /usr/bin/python3 -I -m venv "$folder" &&
    "${pip[@]}" -r deploy/requirements.txt -r deploy/requirements-build.txt &&
    "${pip[@]}" --no-index --no-build-isolation "$folder/source" &&
    mv "$folder/source/deploy" "$folder/deploy" &&
    rm -r "$folder/source" &&
    runuser -u nobody -- env -C / "$folder/bin/kiosk" --help >/dev/null &&
    runuser -u nobody -- env -C / "$folder/bin/collection" --help >/dev/null &&
    sync -f "$folder" &&
    touch "$folder/whole"
}
