// tree_phy for examples/verilator, with the timers of 1394a and a xorshift generator as its coin.
module wrapper #(
    parameter PORTS  /*verilator public*/ = 4,
    parameter CLOCKS_PER_TICK  /*verilator public*/ = 1
) (
    input wire clk, reset, start_reset, force_root,
    input wire [63:0] seed,
    input wire [PORTS-1:0] connected, tpa_is_1, tpa_is_0, tpb_is_1, tpb_is_0,
    output wire [PORTS-1:0] tpa_enable, tpa_data, tpb_enable, tpb_data
);
  integer clocks;
  always @(posedge clk) clocks <= reset || clocks == CLOCKS_PER_TICK - 1 ? 0 : clocks + 1;

  reg [63:0] coin;
  wire [63:0] half_mixed = coin ^ (coin << 7);
  always @(posedge clk) coin <= reset ? seed | 64'd1 : half_mixed ^ (half_mixed >> 9);

  wire [PORTS-1:0] tpa_0;
  assign tpa_enable = tpa_0 | tpa_data;
  assign tpb_enable = tpb_data;

  tree_phy #(.PORTS(PORTS)) phy (
      .clk(clk), .power_up(reset), .tick(clocks == 0),
      .connected(connected), .initiator(start_reset), .force_root(force_root), .coin_slow(coin[63]),
      .fast_ticks(14'd40), .slow_ticks(14'd80), .config_timeout_ticks(14'd8192), .force_root_timeout_ticks(14'd4096),
      .peer_a0(tpa_is_0), .peer_a1(tpa_is_1), .peer_b0(tpb_is_0), .peer_b1(tpb_is_1),
      .drive_a0(tpa_0), .drive_a1(tpa_data), .drive_b1(tpb_data),
      .state(), .child(), .parent(), .loop(), .last_coin_slow(), .timer_running());
endmodule
