// Put your PHY in the place of sample_phy, and keep the names of this module and its pins.
// Bit n of each vector is port n.
module wrapper #(
    parameter PORTS  /*verilator public*/ = 3,  // 1 to 27
    parameter CLOCKS_PER_TICK  /*verilator public*/ = 1  // 1 for a clock of 49.152 MHz, 2 for 98.304 MHz
) (
    // Take the comment marks off each input that your PHY has.
    // input wire start_reset,       // asks for a bus reset, until the PHY drives one
    // input wire [63:0] seed,       // for the coin; new at each reset
    input wire [PORTS-1:0] connected,  // the port has a cable; delete this line if your PHY has no such input
    input wire force_root,             // likewise

    input wire clk,
    input wire reset,  // active high

    // A pair is at Z unless it is enabled.
    output wire [PORTS-1:0] tpa_enable, tpa_data, tpb_enable, tpb_data,
    // The comparators, which also see the PHY's own drive. At Z both are low.
    input wire [PORTS-1:0] tpa_is_1, tpa_is_0, tpb_is_1, tpb_is_0
);
  wire [PORTS-1:0] a_oe_n, b_oe_n;
  assign tpa_enable = ~a_oe_n;
  assign tpb_enable = ~b_oe_n;

  sample_phy #(.N(PORTS)) phy (
      .sclk(clk), .rst_n(!reset), .bias_det(connected), .rhb(force_root),
      .a_oe_n(a_oe_n), .a_out(tpa_data), .a_hi(tpa_is_1), .a_lo(tpa_is_0),
      .b_oe_n(b_oe_n), .b_out(tpb_data), .b_hi(tpb_is_1), .b_lo(tpb_is_0));
endmodule
