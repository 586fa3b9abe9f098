#!/usr/bin/env bash
# A new studio upgrades its database as it starts, after which the old one would refuse it.

keep_catalogue() {
  rm -rf "${ledger:?}/catalogue"
  has studio || return 0
  install -d -m 700 "$ledger/catalogue"
  upgrade_backups >"$ledger/catalogue/earlier"
  [[ -f ${studio_data:?}/catalogue.sqlite ]] || return 0
  systemctl stop gallery-studio 2>/dev/null || true
  cp -a "$studio_data/catalogue.sqlite"* "$ledger/catalogue" && return
  systemctl start gallery-studio || true
  fail "there is no room for a spare copy of the catalogue, so the old version stays. Free some disk."
}

# While the new version is still the current one, since only it knows its own tables.
restore_catalogue() {
  local backup
  [[ -d $ledger/catalogue ]] || return 0
  if [[ -f $ledger/catalogue/catalogue.sqlite ]]; then
    rm -f "$studio_data/catalogue.sqlite"*
    mv "$ledger/catalogue/catalogue.sqlite"* "$studio_data"
  fi
  grep -qsE '^\s*KIOSK_DATABASE_URL=' "${settings:?}/studio.env" || return 0
  backup=$(comm -13 "$ledger/catalogue/earlier" <(upgrade_backups) | tail -n 1)
  [[ -z $backup ]] || "${collection:?}" downgrade "$backup" ||
    echo "The catalogue was not put back. Run \`collection restore $backup\` with an empty database." >&2
}

upgrade_backups() {
  { compgen -G "$studio_data/backups/before-upgrade-*.zip" || true; } | sort
}
