/* The lease, for the model checker spin: three voters, and tenures of any owners and fencing numbers.
 *
 * The nomination is left out, so anyone may ask at any time. A message that has been sent may arrive
 * at any later time, any number of times, or never. Time passes in ticks, and a voter's clock gains
 * DRIFT ticks on the holder's in each lease. Voters restart, perhaps with a shorter lease.
 *
 * The variable WITHOUT in the environment takes one rule out, by its number; see model.sh. */

#define EXCLUSION            1 /* a voter never replaces another owner's live grant */
#define INCARNATION          2 /* an owner is a host together with its incarnation */
#define COUNT_FROM_ASKING    3 /* the holder counts from before it asked */
#define MARGIN_FOR_DRIFT     4 /* and stops early by the drift */
#define MARGIN_FOR_DYING     5 /* and by the time that its job takes to die */
#define QUIET_START          6 /* after a start, a voter waits out its old grants */
#define LONGEST_LEASE        7 /* by the lease on disk, not by its new one */
#define SAME_LEASE           8 /* it grants only to those with its own lease */
#define RISING_FENCE         9 /* a new tenure needs a number above all that it has granted */
#define SAVE_FIRST          10 /* which the disk covers before the grant */
#define DISTINCT_VOTERS     11 /* a vote that arrives twice counts once */
#define NAMED_RELEASE       12 /* a release ends only the grant that it names */
#define RELEASE_AFTER_DEATH 13 /* and is sent only once the job is dead */
#define NO_GOING_BACK       14 /* an owner's late request does not replace its newer grant */
#define ONE_JOB_AN_OWNER    15 /* an owner asks again only once its last job is dead */

#define keeps(rule) (without != rule)

/* The scope, which model.sh sets. By symmetry, a single restart may as well be voter 0's.
 *   RESTARTS     how many
 *   TWO_LEASES   whether members may differ in their lease, and shorten it in a restart
 *   ANY_FENCES   whether tenures pick any number and disks run ahead, or both go up by one
 *   HISTORY      whether there are releases, tenures of one host, and an earlier one's messages */
#define TENURES 2
#define VOTERS 3
#define FENCES 2
#define SHORT  3
#define LONG   (SHORT + TWO_LEASES)
#define DRIFT  1
#define DYING  1
#define GHOST  TENURES /* that earlier tenure, of owner 0 */
#define NONE   (GHOST + 1)

mtype = { unborn, asking, holding, over };

typedef Tenure {
    mtype phase = unborn;
    byte owner;  /* 0 and 1 are incarnations of one host, and 2 is another host */
    byte fence, lease;
    byte age;    /* of its latest request */
    byte votes;  /* a bit for each voter that has granted that request */
    byte life;   /* ticks until its job is surely dead; 0 if none runs */
    bool renewing, released
};

typedef Voter {
    byte lease, saved_lease;
    byte floor, ceiling;
    byte granted = NONE;
    byte busy;   /* ticks until its grant, or the quiet after a start, runs out */
};

Tenure tenure[NONE + 1];
Voter voter[VOTERS];
byte born, restarts, last_fence, without;
hidden byte i, jobs;

#define T tenure[t]
#define V voter[v]
#define G tenure[V.granted]

#define hold       (T.lease - keeps(MARGIN_FOR_DRIFT) * DRIFT - keeps(MARGIN_FOR_DYING) * DYING)
#define in_time    (T.age < hold || !keeps(COUNT_FROM_ASKING))
#define majority   (keeps(DISTINCT_VOTERS) -> (T.votes & (T.votes - 1)) : T.votes)
#define same_owner (V.granted != NONE && \
                    (keeps(INCARNATION) -> G.owner == T.owner : G.owner / 2 == T.owner / 2))

/* roundel_voter_vote */
#define may_renew  (T.phase != unborn && (V.lease == T.lease || !keeps(SAME_LEASE)) && \
                    (V.busy == 0 || same_owner || (V.granted != NONE && !keeps(EXCLUSION))) && \
                    !(same_owner && T.fence < G.fence && keeps(NO_GOING_BACK)))
#define may_admit  (may_renew && (T.fence > V.floor || V.granted == t || !keeps(RISING_FENCE)) && \
                    (T.fence <= V.ceiling || !ANY_FENCES || !keeps(SAVE_FIRST)))

inline grant(is_renewal) {
    V.granted = t;
    V.busy = V.lease - DRIFT;
    V.floor = (T.fence > V.floor -> T.fence : V.floor);
    T.votes = T.votes | ((T.phase != over && T.renewing == is_renewal && in_time) << v);
    T.votes = (majority -> 7 : T.votes) /* which majority is of no account */
}

inline restart(new_lease) {
    restarts++;
    V.lease = new_lease;
    V.busy = keeps(QUIET_START) * ((keeps(LONGEST_LEASE) -> V.saved_lease : V.lease) - DRIFT);
    V.granted = NONE;
    V.floor = (ANY_FENCES -> V.ceiling : V.floor)
}

proctype link(byte t, v) {
end:
    do
    :: d_step { may_admit -> grant(false) }
    :: d_step { T.renewing && may_renew -> grant(true) }
    :: d_step { T.released && (V.granted == t || (same_owner && !keeps(NAMED_RELEASE))) ->
                V.busy = 0 }
    od
}

proctype disk(byte v) {
end:
    do
    :: d_step { ANY_FENCES && V.ceiling < FENCES -> V.ceiling++ }
    :: d_step { V.busy == 0 -> V.saved_lease = V.lease }
    :: d_step { restarts < RESTARTS -> restart(V.lease) }
    :: d_step { restarts < RESTARTS -> restart(SHORT) }
    od
}

inline count_majority() {
    T.life = hold - keeps(COUNT_FROM_ASKING) * T.age + DYING;
    T.votes = 0
}

inline end_tenure() {
    T.phase = over;
    T.age = 0;
    T.votes = 0
}

/* An owner has one tenure at a time, each with a higher number than its last. */
#define may_follow(e) (e >= t || tenure[e].owner != T.owner || \
                       (tenure[e].phase == over && tenure[e].fence < T.fence && \
                        tenure[e].lease == T.lease && \
                        (tenure[e].life == 0 || !keeps(ONE_JOB_AN_OWNER))))

proctype holder(byte t) {
end_unborn:
    atomic {
        born == t;
        if :: T.owner = 2 * t :: HISTORY -> T.owner = t :: HISTORY -> T.owner = 0 fi;
        if :: T.lease = LONG :: T.lease = SHORT fi;
        if :: T.fence = t + 1 :: ANY_FENCES -> T.fence = FENCES - t fi
    }
end_waiting:
    d_step { may_follow(0) && may_follow(1) -> T.phase = asking; born++ }
end:
    do
    :: d_step {
           T.phase == asking && majority && in_time ->
           jobs = 0;
           for (i : 0 .. TENURES - 1) { jobs = jobs + (tenure[i].life > 0) }
           assert(jobs == 0);
           assert(T.fence > last_fence);
           last_fence = T.fence;
           T.phase = holding;
           count_majority()
       }
    :: d_step { T.phase == asking -> T.age = 0; T.votes = 0 }
    :: d_step { T.phase == holding -> T.renewing = true; T.age = 0; T.votes = 0 }
    :: d_step { T.phase == holding && T.renewing && T.life > DYING && majority && in_time ->
                count_majority() }
    :: d_step { T.phase != over -> end_tenure() }
    :: d_step { T.phase == over -> T.life = 0 }
    :: d_step { HISTORY && T.phase == over && (T.life == 0 || !keeps(RELEASE_AFTER_DEATH)) ->
                T.released = true }
    od
}

#define count_down(timer) timer = timer - (timer > 0)

init {
    byte t, v;
    atomic {
        c_code { now.without = getenv("WITHOUT") ? atoi(getenv("WITHOUT")) : 0; };
        for (v : 0 .. VOTERS - 1) {
            if :: V.lease = LONG :: v == VOTERS - 1 -> V.lease = SHORT fi;
            V.saved_lease = V.lease;
            if :: v < RESTARTS -> run disk(v) :: else -> V.ceiling = FENCES fi
        }
        for (t : 0 .. TENURES - 1) { run holder(t) }
        for (t : 0 .. TENURES - 1 + HISTORY) {
            for (v : 0 .. VOTERS - 1) { run link(t, v) }
        }
        t = GHOST;
        T.phase = over;
        T.lease = LONG;
        T.renewing = true;
        T.released = true
    }
end:
    do
    :: d_step {
           for (v : 0 .. VOTERS - 1) { count_down(V.busy) }
           for (t : 0 .. TENURES - 1) {
               count_down(T.life);
               T.age = T.age + ((T.phase == asking || T.phase == holding) && T.age < hold);
               T.votes = in_time * T.votes
           }
           skip
       }
    od
}
