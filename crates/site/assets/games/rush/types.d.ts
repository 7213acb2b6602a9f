/** As in crates/games/src/rush/scene.rs and view.rs. */
declare namespace Rush {
  type Stop = { parcel?: string; dock?: string; place?: Site.Point };
  type Dock = { x: number; y: number; state: string; wants?: string; countdown?: number };
  type Parcel = { kind: string; value: number; price: number } & (
    | { on: "belt"; x: number; y: number; bound_for: Site.Point }
    | { on: "floor"; x: number; y: number; angle: number }
    | { on: "cart"; seat: number; slot: number }
  );

  interface Cart {
    x: number;
    y: number;
    facing_x: number;
    facing_y: number;
    doing: string;
    target?: Stop;
    paid?: number;
    plan?: Stop[];
  }

  interface Depot {
    width: number;
    depth: number;
    shelves: Site.Bounds[];
    belt_reach: number;
    cart_radius: number;
    parcel_size: number;
    dock_radius: number;
    bonus: number;
  }

  interface Scene {
    depot: Depot;
    docks: Record<string, Dock>;
    carts: Record<string, Cart>;
    parcels?: Record<string, Parcel>;
  }

  type Label = { id: string; kind: string; value: number };

  interface View {
    you: { cargo: Label[]; queue: string[] };
    parcels: (Label & { away: number })[];
    docks: { id: string; wants: string; away: number; opens_in?: number; closes_in?: number }[];
  }
}
