#!/usr/bin/env bash
# Debian packages, for deploy/setup and deploy/install. Each of those defines `fail`.

installed_packages() {
  dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | sort -u
}

# Arguments are files that list packages.
install_packages() {
  command -v dpkg-query >/dev/null ||
    fail "this is not Debian. Install the equivalents of deploy/packages.txt, then run 'pip install .'."
  local missing as_root=()
  # Debian 13 added t64 to some libraries' names.
  mapfile -t missing < <(comm -23 \
    <(sed 's/#.*//' "$@" | grep -o '[^ ]\+' | sort -u) \
    <(installed_packages | sed 's/t64$//' | sort -u))
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo. As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing Debian packages: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update || echo "Some package lists could not be updated; trying those at hand."
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
    fail "apt-get could not install ${missing[*]}. Mend the fault above and run this again."
}
