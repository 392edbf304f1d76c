// A router that plays a table from `roundel plan --format memh`, one round a clock cycle.
//
// It is a crossbar, a latch for each port's last packet, and BUFFERS buffers: nothing else here
// holds a packet. An all-gather only writes the node's memory. A reduction keeps its sums there.
module router #(
    // The head of the table gives these five.
    parameter PORTS = 4,
    parameter BUFFERS = 1,
    parameter ROUNDS = 9,
    parameter PLACE_BITS = 4,
    parameter PACKET_BITS = 8,

    parameter TABLE = "table.memh",
    parameter WIDTH = 32  // of a packet
) (
    input  wire clock,
    input  wire reset,
    output wire done,

    input wire [WIDTH-1:0] own,  // the node's packet, read in the first round only

    input  wire [PORTS*WIDTH-1:0] link_in,
    output wire [PORTS*WIDTH-1:0] link_out,

    // The node's memory, by port. At the clock edge it stores or adds what is on link_in.
    output wire [PORTS*PACKET_BITS-1:0] read_packet,
    input  wire [      PORTS*WIDTH-1:0] read_data,
    output wire [PORTS*PACKET_BITS-1:0] write_packet,
    output wire [            PORTS-1:0] store,
    output wire [            PORTS-1:0] add
);
    localparam PORT_BITS = PLACE_BITS + 2 * PACKET_BITS + 4;
    localparam WORD_BITS = PORTS * PORT_BITS + BUFFERS * PLACE_BITS;
    localparam ROUND_BITS = $clog2(ROUNDS + 1);
    localparam NONE = 0, OWN = 1, MEMORY = 2, FIRST_PORT = 3;
    localparam FIRST_BUFFER = FIRST_PORT + PORTS, PLACES = FIRST_BUFFER + BUFFERS;
    localparam STORE = 1, ADD = 2;

    reg [WORD_BITS-1:0] words[0:ROUNDS];
    initial begin
        $readmemh(TABLE, words, 0, ROUNDS - 1);
        words[ROUNDS] = 0;  // where the router comes to rest
    end

    reg  [ROUND_BITS-1:0] round;
    wire [ WORD_BITS-1:0] word = reset ? 0 : words[round];
    assign done = round == ROUNDS[ROUND_BITS-1:0];

    always @(posedge clock)
        if (reset) round <= 0;
        else if (!done) round <= round + 1;

    // The inputs of the crossbar.
    wire [PLACES*WIDTH-1:0] places;
    assign places[NONE*WIDTH+:WIDTH] = 0;
    assign places[OWN*WIDTH+:WIDTH] = own;
    assign places[MEMORY*WIDTH+:WIDTH] = 0;  // each port has its own way in from there

    genvar i;
    generate
        for (i = 0; i < PORTS; i = i + 1) begin : port
            wire [PLACE_BITS-1:0] from;
            wire [3:0] action;
            assign {from, read_packet[i*PACKET_BITS+:PACKET_BITS], action,
                    write_packet[i*PACKET_BITS+:PACKET_BITS]} = word[i*PORT_BITS+:PORT_BITS];

            assign link_out[i*WIDTH+:WIDTH] =
                from == MEMORY ? read_data[i*WIDTH+:WIDTH] : places[from*WIDTH+:WIDTH];
            assign store[i] = action == STORE;
            assign add[i] = action == ADD;

            reg [WIDTH-1:0] latch;
            always @(posedge clock) latch <= link_in[i*WIDTH+:WIDTH];
            assign places[(FIRST_PORT+i)*WIDTH+:WIDTH] = latch;
        end

        for (i = 0; i < BUFFERS; i = i + 1) begin : slot
            wire [PLACE_BITS-1:0] from = word[PORTS*PORT_BITS+i*PLACE_BITS+:PLACE_BITS];

            reg [WIDTH-1:0] buffer;
            always @(posedge clock) if (from != NONE) buffer <= places[from*WIDTH+:WIDTH];
            assign places[(FIRST_BUFFER+i)*WIDTH+:WIDTH] = buffer;
        end
    endgenerate
endmodule
