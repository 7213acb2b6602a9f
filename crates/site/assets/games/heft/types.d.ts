/** As in crates/games/src/heft/scene.rs and view.rs. */
declare namespace Heft {
  type Name = "left" | "right";
  type Spot = { x: number; y: number; turn: number };
  type Design = { shape: string; material: string; w: number; h: number; kg: number };
  type Piece = { at: string; on_pan?: Spot; in_air?: Spot; load?: number };
  type Prize = { sold_at: number; sold: boolean; winner?: Name; bids: Partial<Record<Name, number>> };
  type Listing = { id: string; kind: string; w: number; h: number; kg: number };
  type Draft = { piece: string; x: number; turn: number };

  interface Side {
    battery: number;
    done: boolean;
    pan: Spot;
    hook: Spot;
    lifting?: string;
    queue?: string[];
    pieces: Record<string, Piece>;
  }

  interface Rig {
    pivot: number;
    beam_length: number;
    hang: number;
    pan_width: number;
    pan_thickness: number;
    rail: number;
    shelf_width: number;
    battery: number;
    glass_bears: number;
    pieces: Record<string, Design & { shelf: Site.Point }>;
  }

  interface Scene {
    phase: "loading" | "settling" | "weighed";
    rig: Rig;
    beam: number;
    sides: Record<Name, Side>;
    prizes?: Record<string, Prize>;
  }

  interface View {
    battery: number;
    yard: (Listing & { fetch: number })[];
    prizes: (Listing & { sold_in: number; your_bid: number })[];
  }
}
