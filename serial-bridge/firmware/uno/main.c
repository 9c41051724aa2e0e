/* The rig on an Arduino Uno. docs/boards.md lists the pins. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

#include "protocol.h"

#define BAUD 115200
#define BAUD_TOL 3 /* 16 MHz gives 117,647 baud, as it does for the Uno's USB chip. */
#include <util/setbaud.h>

enum { QUEUE_SIZE = 64 };

static volatile uint8_t queue[QUEUE_SIZE];
static volatile uint8_t queue_head;
static volatile uint8_t queue_tail;

/* A byte that finds the queue full is lost; the host repeats its request. */
ISR(USART_RX_vect)
{
    uint8_t byte = UDR0;
    uint8_t next = (queue_head + 1) & (QUEUE_SIZE - 1);
    if (next != queue_tail) {
        queue[queue_head] = byte;
        queue_head = next;
    }
}

static void uart_init(void)
{
    /* The doubler comes first, since simavr works out the rate when the divisor is written. */
    UCSR0A = USE_2X << U2X0;
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UBRR0H = UBRRH_VALUE;
    UBRR0L = UBRRL_VALUE;
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

static uint8_t uart_receive(void)
{
    cli();
    while (queue_head == queue_tail) {
        /* The instruction after sei runs before any interrupt, so no byte slips in before the sleep. */
        sei();
        sleep_cpu();
        cli();
    }
    sei();
    uint8_t byte = queue[queue_tail];
    queue_tail = (queue_tail + 1) & (QUEUE_SIZE - 1);
    return byte;
}

static void uart_send(const uint8_t *bytes, uint8_t length)
{
    for (uint8_t i = 0; i < length; i++) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = bytes[i];
    }
}

static void pins_init(void)
{
    DDRD = 0xFC; /* D2 to D7 */
    DDRB = 0x2F; /* D8 to D11, and D13 */
}

static void pins_show(const Phy *phy)
{
    PORTD = phy->state << PD2 | phy->loop << PD5 | phy->coin_slow << PD6 | phy_timer_running(phy) << PD7;
    PORTB = phy->ports[0].drive | phy->root << PB5;
}

int main(void)
{
    static Rig rig;
    rig_init(&rig, "rig-uno");
    pins_init();
    uart_init();
    set_sleep_mode(SLEEP_MODE_IDLE);
    sleep_enable();
    for (;;) {
        uint8_t length = rig_receive(&rig, uart_receive());
        if (length != 0) {
            pins_show(&rig.phy);
            uart_send(rig.reply, length);
        }
    }
}
