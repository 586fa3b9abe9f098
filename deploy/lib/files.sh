#!/usr/bin/env bash
# Putting files in the system's folders so that each can be taken back.
# The folder named by $ledger holds the list of them, and whatever was there before.

# Standard input has a line for each file that is wanted: its path, `copy` or `link`, and its source.
# Files that were placed earlier and are no longer wanted are put back as they were.
place_files() {
  local wanted path kind source
  wanted=$(cat)
  mkdir -p "${ledger:?}"
  touch "$ledger/placed"
  while read -r path; do
    cut -d ' ' -f 1 <<<"$wanted" | grep -qxF "$path" || take_back "$path"
  done < <(tac "$ledger/placed")
  while read -r path kind source; do
    [[ $path ]] || continue
    remember "$path"
    mkdir -p "${path%/*}"
    if [[ $kind == link ]]; then ln -sfn "$source" "$path.new"; else install -m 644 "$source" "$path.new"; fi
    mv -T "$path.new" "$path"
  done <<<"$wanted"
}

remember() {
  ! grep -qxF "$1" "$ledger/placed" || return 0
  if [[ -e $1 || -L $1 ]]; then
    mkdir -p "$ledger/before${1%/*}"
    cp -aT "$1" "$ledger/before$1"
  fi
  echo "$1" >>"$ledger/placed"
}

take_back() {
  local before=$ledger/before$1
  if [[ -e $before || -L $before ]]; then
    cp -aT --remove-destination "$before" "$1"
  else
    rm -f "$1"
    [[ ${1%/*} != *.@(conf|service).d ]] || rmdir "${1%/*}" 2>/dev/null || true
  fi
  { grep -vxF "$1" "$ledger/placed" || true; } >"$ledger/placed.new"
  mv "$ledger/placed.new" "$ledger/placed"
  rm -f "$before"
}

# The input for place_files, from a deploy folder and the names of the parts that are wanted.
files_of() {
  local deploy=$1 part path target
  shift
  while read -r part path target; do
    [[ $part && " both $* " == *" $part "* ]] || continue
    if [[ $target ]]; then echo "$path link $target"; else echo "$path copy $deploy/system/${path##*/}"; fi
  done <"$deploy/system/files.txt"
}
