// A test bench: a torus of up to three axes, whose routers all play the same table. It checks
// every packet at every node after the last round.
module torus #(
    parameter SIZE0 = 6,
    parameter SIZE1 = 6,
    parameter SIZE2 = 1,
    parameter SUMS = 0,  // 1 for a reduce-scatter or an all-reduce
    parameter SHARES = 1,  // 1 for an all-gather or an all-reduce

    parameter PORTS = 4,
    parameter BUFFERS = 1,
    parameter ROUNDS = 9,
    parameter PLACE_BITS = 4,
    parameter PACKET_BITS = 8,
    parameter TABLE = "table.memh"
);
    localparam NODES = SIZE0 * SIZE1 * SIZE2, WIDTH = 32;

    // Adds the coordinates of two nodes. The table names packets as node 0 sees them.
    function integer plus(input integer a, input integer b);
        plus = ((a / SIZE2 / SIZE1 + b / SIZE2 / SIZE1) % SIZE0 * SIZE1 +
                (a / SIZE2 + b / SIZE2) % SIZE1) * SIZE2 + (a + b) % SIZE2;
    endfunction

    // Port 2k steps up axis k, and port 2k+1 down.
    function integer neighbor(input integer node, input integer port);
        case (port)
            0: neighbor = plus(node, SIZE1 * SIZE2);
            1: neighbor = plus(node, (SIZE0 - 1) * SIZE1 * SIZE2);
            2: neighbor = plus(node, 1 % SIZE1 * SIZE2);
            3: neighbor = plus(node, (SIZE1 - 1) * SIZE2);
            4: neighbor = plus(node, 1 % SIZE2);
            default: neighbor = plus(node, SIZE2 - 1);
        endcase
    endfunction

    // What a node contributes to a packet, scrambled so that no wrong sum comes out right.
    function [WIDTH-1:0] contribution(input integer node, input integer packet);
        begin
            contribution = (node * NODES + packet + 1) * 32'h9e3779b1;
            contribution = (contribution ^ contribution >> 15) * 32'h85ebca6b;
        end
    endfunction

    function [WIDTH-1:0] result(input integer packet);
        integer node;
        begin
            result = 0;
            for (node = 0; node < NODES; node = node + 1)
                if (SUMS != 0 || node == packet) result = result + contribution(node, packet);
        end
    endfunction

    reg clock = 0, reset = 1;
    integer rounds = 0, right = 0;
    reg [WIDTH-1:0] results[0:NODES-1];
    wire [PORTS*WIDTH-1:0] sent[0:NODES-1];
    wire [NODES-1:0] done;
    event check;

    genvar n, p;
    generate
        for (n = 0; n < NODES; n = n + 1) begin : node
            reg [WIDTH-1:0] memory[0:2**PACKET_BITS-1];  // by the table's names of the packets
            wire [PORTS*WIDTH-1:0] received, read_data;
            wire [PORTS*PACKET_BITS-1:0] read_packet, write_packet;
            wire [PORTS-1:0] store, add;

            // An all-gather gets the node's packet for one round, and nothing from its memory.
            for (p = 0; p < PORTS; p = p + 1) begin : link
                localparam PEER = neighbor(n, p);
                assign received[p*WIDTH+:WIDTH] = sent[PEER][(p^1)*WIDTH+:WIDTH];
                assign read_data[p*WIDTH+:WIDTH] =
                    SUMS != 0 ? memory[read_packet[p*PACKET_BITS+:PACKET_BITS]] : {WIDTH{1'bx}};
            end

            router #(
                .PORTS(PORTS), .BUFFERS(BUFFERS), .ROUNDS(ROUNDS), .PLACE_BITS(PLACE_BITS),
                .PACKET_BITS(PACKET_BITS), .TABLE(TABLE), .WIDTH(WIDTH)
            ) router (
                .clock(clock), .reset(reset), .done(done[n]),
                .own(rounds == 0 ? contribution(n, n) : {WIDTH{1'bx}}),
                .link_in(received), .link_out(sent[n]),
                .read_packet(read_packet), .read_data(read_data),
                .write_packet(write_packet), .store(store), .add(add)
            );

            // Several ports may add to one sum in a round, so they take turns, after the edge.
            initial begin : write_memory
                integer i;
                reg [PACKET_BITS-1:0] packet;
                reg [PORTS*PACKET_BITS-1:0] packets;
                reg [PORTS*WIDTH-1:0] data;
                reg [PORTS-1:0] stores, adds;
                for (i = 0; i < NODES; i = i + 1)
                    if (SUMS != 0 || i == 0) memory[i] = contribution(n, plus(n, i));
                forever begin
                    @(posedge clock) {packets, data, stores, adds} = {write_packet, received, store, add};
                    @(negedge clock)
                    for (i = 0; i < PORTS; i = i + 1) begin
                        packet = packets[i*PACKET_BITS+:PACKET_BITS];
                        if (stores[i]) memory[packet] = data[i*WIDTH+:WIDTH];
                        if (adds[i]) memory[packet] = memory[packet] + data[i*WIDTH+:WIDTH];
                    end
                end
            end

            initial begin : check_memory
                integer i;
                @check;
                for (i = 0; i < (SHARES != 0 ? NODES : 1); i = i + 1)
                    if (memory[i] === results[plus(n, i)]) right = right + 1;
                    else $fatal(1, "node %0d has %h for packet %0d", n, memory[i], plus(n, i));
            end
        end
    endgenerate

    task tick;
        begin
            #1 clock = 1;
            #1 clock = 0;
        end
    endtask

    initial begin : run
        integer packet;
        for (packet = 0; packet < NODES; packet = packet + 1) results[packet] = result(packet);
        tick;
        reset = 0;
        while (done !== {NODES{1'b1}}) begin
            tick;
            rounds = rounds + 1;
        end
        #1 ->check;
        #1 $display("%0d packets right after %0d rounds, with BUFFERS=%0d", right, rounds, BUFFERS);
    end
endmodule
