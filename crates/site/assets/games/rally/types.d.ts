/** As in crates/games/src/rally/scene.rs and view.rs. */
declare namespace Rally {
  type Feature = { kind: string; from: number; to: number; heights?: number[] };
  type Model = { outline: Site.Point[]; axles: [number, number]; wheel_radius: number };

  interface Car {
    x: number;
    y: number;
    facing_x: number;
    facing_y: number;
    rear_hub: number;
    front_hub: number;
    speed: number;
    doing: string;
    strain: number;
    wrecks: number;
    restarts_in?: number;
    notes?: [from: number, to: number, speed: number][];
  }

  interface Scene {
    model: Model;
    countdown?: number;
    seen_to: number;
    features?: Record<string, Feature>;
    cars: Record<string, Car>;
  }

  interface View {
    you: { metre: number };
    notes_end: number;
    reach: number;
    /** Each also has one field that is named for its kind, and holds its measurements. */
    road: { from: number; to: number }[];
  }
}
