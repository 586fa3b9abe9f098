#!/usr/bin/env bash
# Starting and stopping the parts that the array $parts names: kiosk, studio or both.

has() {
  [[ " ${parts[*]:?} " == *" $1 "* ]]
}

stop_services() {
  local unit
  for unit in gallery-{kiosk,rotation,display,studio,usb@\*}.service; do
    systemctl stop "$unit" 2>/dev/null || true # it may not be installed
  done
}

# The studio comes last, so that curators cannot be at work in a version that is then withdrawn.
start_services() {
  local failed=0
  if has kiosk && systemctl is-active --quiet display-manager; then
    echo "A desktop is on the screen, so the kiosk will start when the machine is restarted."
  elif has kiosk; then
    systemctl stop gallery-display
    stays_up gallery-kiosk || failed=1
  fi
  ! has studio || stays_up gallery-studio || failed=1
  return "$failed"
}

# Ready, and still the same process some seconds later. Otherwise shows the log.
# A traceback counts too, because a kiosk that cannot draw stays up, out of service.
stays_up() {
  local since process
  since=$(date +%s)
  echo "Starting $1"
  if systemctl restart "$1"; then
    process=$(systemctl show --value -p MainPID "$1")
    sleep 10
    [[ $process != 0 && $(systemctl show --value -p MainPID "$1") == "$process" ]] &&
      [[ $(journalctl --quiet --since "@$since" "_PID=$process") != *Traceback* ]] && return
  fi
  journalctl --no-pager --since "@$since" --lines 40 --output cat --unit 'gallery-*' >&2
  return 1
}
