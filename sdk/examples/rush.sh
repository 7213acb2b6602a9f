#!/bin/sh
# A RUSH harness in curl and jq: fetch the parcels that are worth most for the drive, then deliver them.
#
#   proving-ground play --game rush --opponent house:naive -- sdk/examples/rush.sh {player_url}
set -eu
player_url=$1

# A seat's requests are safe to repeat, since each call to act has an id.
fetch() {
  curl --silent --show-error --retry 30 --retry-delay 2 --retry-connrefused "$@"
}

# shellcheck disable=SC2016
plan='
  .view as $view
  | (3 - ($view.you.cargo | length)) as $room
  | ($view.parcels | sort_by(-.value / (.away + 4)) | .[:$room] | sort_by(.away)) as $parcels
  | ($view.docks | map(select(.closes_in == null)) | min_by(.away)) as $dock
  | [($parcels[] | {do: "fetch", parcel: .id}), ($dock // empty | {do: "deliver", dock: .id})]
  | {id: $id, orders: .}'

field() {
  printf '%s' "$state" | jq -r "$1"
}

calls=0
next=$player_url/state
while [ "$next" != null ]; do
  state=$(fetch "$next")
  next=$(field 'if .error then error(.message) else .next end')
  [ "$(field .status)" = live ] || continue
  calls=$((calls + 1))
  if [ "$(field '.view.you.queue | length')" = 0 ]; then
    printf '%s' "$state" | jq -c --arg id "$$-$calls" "$plan" | fetch "$player_url/act" -d @- >/dev/null
  elif [ "$(field .your_turn)" = true ]; then
    fetch "$player_url/act" -d "{\"id\":\"$$-$calls\",\"orders\":[]}" >/dev/null
  fi
done
field '.result.outcome // .status'
