#include "lead/network.h"

enum {
    /* For each member: the answers of all may come at once, and the kernel counts its overhead. */
    BUFFER_BYTES = 2048,
    DEFAULT_BUFFER_MEMBERS = 64
};

void roundel_network_open(roundel_network *network, uv_loop_t *loop)
{
    uv_udp_init(loop, &network->v4);
    uv_udp_init(loop, &network->v6);
    network->v4.data = network->v6.data = network;
}

static void lend_buffer(uv_handle_t *socket, size_t wanted, uv_buf_t *buffer)
{
    roundel_network *network = socket->data;
    (void)wanted;
    *buffer = uv_buf_init((char *)network->buffer, sizeof network->buffer);
}

static void on_datagram(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                        const struct sockaddr *source, unsigned flags)
{
    const roundel_network *network = socket->data;
    (void)flags;
    if (size < 0 || !source)
        return;
    roundel_arrival arrival = {.source = source};
    arrival.result = roundel_wire_decode(network->group, (const uint8_t *)buffer->base,
                                         (size_t)size, &arrival.message, &arrival.settings);
    network->receive(network->context, &arrival);
}

static uv_udp_t *socket_for(roundel_network *network, const struct sockaddr *address)
{
    return address->sa_family == AF_INET6 ? &network->v6 : &network->v4;
}

static int start_receiving(roundel_network *network, uv_udp_t *socket)
{
    const int members = network->group->settings.members;
    if (members > DEFAULT_BUFFER_MEMBERS) {
        uv_recv_buffer_size((uv_handle_t *)socket, &(int){members * BUFFER_BYTES});
        uv_send_buffer_size((uv_handle_t *)socket, &(int){members * BUFFER_BYTES});
    }
    return uv_udp_recv_start(socket, lend_buffer, on_datagram);
}

int roundel_network_bind(roundel_network *network, const struct sockaddr *address)
{
    uv_udp_t *socket = socket_for(network, address);
    const int failure = uv_udp_bind(socket, address, socket == &network->v6 ? UV_UDP_IPV6ONLY : 0);
    return failure ? failure : start_receiving(network, socket);
}

int roundel_network_send(roundel_network *network, const struct sockaddr *address,
                         const roundel_message *message)
{
    if (address->sa_family == AF_UNSPEC)
        return UV_EDESTADDRREQ;
    uint8_t datagram[ROUNDEL_DATAGRAM_SIZE];
    roundel_wire_encode(network->group, message, datagram);
    const uv_buf_t buffer = uv_buf_init((char *)datagram, sizeof datagram);
    uv_udp_t *socket = socket_for(network, address);
    const int sent = uv_udp_try_send(socket, &buffer, 1, address);
    if (sent < 0)
        return sent;
    return uv_is_active((uv_handle_t *)socket) ? 0 : start_receiving(network, socket);
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

void roundel_network_close_loop(uv_loop_t *loop)
{
    uv_walk(loop, close_handle, NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}
