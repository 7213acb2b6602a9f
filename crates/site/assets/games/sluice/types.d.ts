/** As in crates/games/src/sluice/scene.rs and view.rs. */
declare namespace Sluice {
  type Load = { tonnes?: number; draught?: number };
  type Barge = Load & { x: number; y: number; down: boolean; state: string };
  type Keeper = { job: string; at: string; through: number; waiting?: Record<string, Load> };
  type Call = { id: string; tonnes: number; draught: number };

  interface Masonry {
    gates: number[];
    sills: number[];
    floors: number[];
    gate_thickness: number;
    barge_length: number;
    barge_height: number;
  }

  interface Flight {
    levels: number[];
    gates: Record<string, { open: number; paddle: number; flow: number }>;
    keepers: Record<string, Keeper>;
    barges?: Record<string, Barge>;
  }

  interface Scene {
    site: Masonry;
    flights: Record<string, Flight>;
  }

  interface View {
    gates: Record<string, { state: string; head: number; depth: number }>;
    forecast: [clock: number, depth: number][];
    waiting: Call[];
    queue: string[];
    held_up?: string | null;
    heard: { depths: [clock: number, depth: number][]; barges: Call[] };
  }
}
