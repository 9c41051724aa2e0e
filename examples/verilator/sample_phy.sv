// A 1394a PHY's bus reset and tree identify, as closed IP would have them: nothing shows but the pins.
// It synchronises its inputs, registers its outputs, and sleeps for a while after its reset.
module sample_phy #(
    parameter int N = 3,
    parameter int WAKE_CLOCKS = 500,
    parameter bit RESET_ON_WAKE = 0
) (
    input logic sclk,  // 49.152 MHz
    input logic rst_n,
    input logic rhb,  // root hold-off bit
    input logic [N-1:0] bias_det,  // the port has a peer
    input logic [N-1:0] a_hi, a_lo, b_hi, b_lo,
    output logic [N-1:0] a_oe_n, a_out, b_oe_n, b_out
);
  typedef enum logic [3:0] {ASLEEP, IDLE, RESET, RESET_END, LISTEN, ANSWER, ASK, BACK_OFF, DONE} state_t;
  localparam int RESET_TIME = 8191, RESET_WAIT = 8205, HOLD_OFF = 5000, STATE_TIME = 16000, FAST = 39, SLOW = 81;

  state_t state, next;
  logic [N-1:0] children, next_children, others;
  logic [15:0] timer;
  logic [22:0] lfsr;

  // Each line state is named for what TPA and TPB read.
  logic [4*N-1:0] sampled, stable;
  logic [N-1:0] rx_zz, rx_z0, rx_00, rx_01, rx_1z, rx_11;
  always_ff @(posedge sclk) {stable, sampled} <= {sampled, a_hi, a_lo, b_hi, b_lo};
  for (genvar p = 0; p < N; p++) begin : decode
    wire [3:0] code = {stable[3*N+p], stable[2*N+p], stable[N+p], stable[p]};
    assign {rx_zz[p], rx_z0[p], rx_00[p], rx_01[p], rx_1z[p], rx_11[p]} = {6{bias_det[p]}} &
        {code == 4'b0000, code == 4'b0001, code == 4'b0101, code == 4'b0110, code == 4'b1000, code == 4'b1010};
  end

  wire expired = timer == 0;
  assign others = bias_det & ~children;

  always_comb begin
    next = state;
    next_children = children;
    case (state)
      ASLEEP: if (expired) next = RESET_ON_WAKE ? RESET : IDLE;
      RESET: if (expired) next = RESET_END;
      RESET_END:
      if ((rx_zz | rx_z0) == bias_det) next = LISTEN;
      else if (expired) next = RESET;
      LISTEN: begin
        next_children = children | rx_z0;
        if (next_children == bias_det) next = ANSWER;
        else if ($onehot(bias_det & ~next_children) && (expired || !rhb)) next = ANSWER;
      end
      ANSWER:
      if ((children & ~rx_1z) == 0) next = others == 0 ? DONE : ASK;
      else if (expired) next = RESET;
      ASK:
      if (|(others & rx_01)) next = DONE;
      else if (|(others & rx_00)) next = BACK_OFF;
      else if (expired) next = RESET;
      BACK_OFF:
      if (expired && |(others & rx_zz)) next = ASK;
      else if (expired && |(others & rx_z0)) begin
        next = ANSWER;
        next_children = bias_det;
      end
      DONE: if (expired) next = RESET;
      default: ;
    endcase
    if (|rx_11 && state != ASLEEP && state != RESET && state != RESET_END) next = RESET;
    if (next == RESET) next_children = '0;
  end

  function automatic int duration(state_t entered);
    case (entered)
      RESET: return RESET_TIME;
      RESET_END: return RESET_WAIT;
      LISTEN: return HOLD_OFF;
      BACK_OFF: return lfsr[0] ? SLOW : FAST;
      default: return STATE_TIME;
    endcase
  endfunction

  wire [N-1:0] resetting = state == RESET ? bias_det : '0;
  wire [N-1:0] answering = state == ANSWER || state == ASK || state == BACK_OFF ? children : '0;
  wire [N-1:0] asking = state == ANSWER || state == ASK ? others : '0;

  always_ff @(posedge sclk or negedge rst_n)
    if (!rst_n) begin
      state <= ASLEEP;
      timer <= 16'(WAKE_CLOCKS);
      children <= '0;
      lfsr <= 23'h2f6b1d;
      {a_oe_n, b_oe_n} <= '1;
      {a_out, b_out} <= '0;
    end else begin
      state <= next;
      if (next != state) timer <= 16'(duration(next) - 1);
      else if (!expired) timer <= timer - 1;
      children <= next_children;
      lfsr <= {lfsr[21:0], lfsr[22] ^ lfsr[17]};
      {a_oe_n, a_out} <= {~(resetting | answering | asking), ~asking};
      {b_oe_n, b_out} <= {~resetting, resetting};
    end
endmodule
