/* Getting a core in time on a busy host. */
#ifndef ROUNDEL_LEAD_URGENCY_H
#define ROUNDEL_LEAD_URGENCY_H

/* Asks the scheduler to run the calling thread promptly, as far as its privileges go. Its children
 * are scheduled as before, and a policy or niceness that the user chose is left alone. */
void roundel_urgency_raise(void);

#endif
