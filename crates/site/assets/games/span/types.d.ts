/** As in crates/games/src/span/scene.rs and view.rs. */
declare namespace Span {
  type Test = { tonnes: number; result: string };
  type Truck = { tonnes: number; x: number; y: number; angle: number };
  type Draft = { from?: Site.Point; cursor?: Site.Point };

  interface Gorge {
    width: number;
    banks: [number, number];
    floor: Site.Point[];
    anchors: Site.Point[];
    channel: { from_x: number; to_x: number; below_y: number };
  }

  interface Ground {
    gorge: Gorge;
    water: number;
    budget: number;
    trucks: number[];
    truck_body: Site.Point;
    truck_wheels: Site.Point[];
  }

  interface Bridge {
    joints: Site.Point[];
    members: [from: number, to: number, material: string, size: number][];
    shifts: number[];
    loads: number[];
    snapped: number[];
  }

  interface Side {
    status: string;
    spent: number;
    member_count: number;
    tests: Test[];
    testing?: number;
    across: number;
    bridge?: Bridge;
    trucks?: Record<string, Truck>;
  }

  interface Scene {
    phase: "building" | "reveal" | "trial" | "over";
    reveal: number;
    site: Ground;
    sides: Record<string, Side>;
  }

  interface View {
    gorge: Gorge;
    prices: Record<string, number>;
    budget: number;
    spent: number;
    deck_gap: Site.Point | null;
    tests_left: number;
    tests: (Test & { worst_load: number })[];
  }
}
