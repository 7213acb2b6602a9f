-- A cluster runs two releases during an upgrade, so the column cannot depend on who adds the seat.
CREATE FUNCTION fill_seats_game() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    NEW.game := (SELECT game FROM matches WHERE id = NEW.match_id);
    RETURN NEW;
END $$;
CREATE TRIGGER seats_game BEFORE INSERT ON seats FOR EACH ROW WHEN (NEW.game IS NULL) EXECUTE FUNCTION fill_seats_game();
UPDATE seats SET game = (SELECT game FROM matches WHERE id = seats.match_id) WHERE game IS NULL;
