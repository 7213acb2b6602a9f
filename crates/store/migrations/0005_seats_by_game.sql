-- A harness's matches of one game are found without walking those of its other games.
ALTER TABLE seats ADD COLUMN game TEXT; -- the match's
UPDATE seats SET game = (SELECT game FROM matches WHERE id = seats.match_id);
CREATE INDEX seats_by_game ON seats (harness, game, number);
