// Words that programmers use for one another in every project. Nothing here belongs to one domain.
import { stem } from "../../text/words.js";

/** Spellings of one word. */
const ABBREVIATIONS = `
  address addr; allocate allocation alloc; application app; argument arg args; array arr; asynchronous async; attribute attr;
  authenticate authentication auth authn; authorize authorization auth authz; average avg; background bg; binary bin; block blk;
  boolean bool; buffer buf; calculate calc; callback cb; certificate cert; channel chan; character char chr; check chk; class cls klass;
  column col; command cmd; compare comparison cmp; concatenate concat; condition cond; configuration configure config cfg conf;
  connection connect conn; constant const; constructor ctor; context ctx; control ctrl ctl; convert conversion conv; copy cpy;
  count cnt; current cur curr; database db; debug dbg; declaration decl; decrement decr dec; definition def; delete del;
  delimiter delim; dependency dep deps; description descriptor desc; destination dest dst; destructor dtor; device dev;
  dictionary dict; difference diff; directory dir; document doc; duplicate dup; element elem el; environment env; equal eq;
  error err; evaluate eval; event evt ev; exception exc; execute exec; expression expr; extension ext; filesystem fs; foreground fg;
  format fmt; function func fn; generate gen; header hdr; hexadecimal hex; identifier id ident; image img; implementation impl;
  increment incr inc; index idx indices; information info; initialize initialise initialization init; instance inst; integer int;
  interface iface; iterator iterate iter; language lang; length len; library lib; location loc; manager mgr; maximum max; memory mem;
  message msg; millisecond ms millis msec; minimum min; module mod; multiple multi; namespace ns; network net; number num nr;
  object obj; operation op ops; option opt opts; package pkg; packet pkt; parameter param; password passwd pwd; pointer ptr;
  position pos; previous prev; process proc; property prop; protocol proto; publish pub; random rand; receive recv; rectangle rect;
  reference ref; regex regexp; remove rm; repository repo; request req; response resp res; return ret; schedule sched; second sec;
  separator sep; sequence seq; server srv; service svc; signal sig; socket sock; source src; specification spec; standard std;
  statement stmt; statistics stats; string str; subscribe sub; symbol sym; synchronize synchronous sync; system sys; table tbl;
  template tmpl tpl; temporary temp tmp; text txt; token tok; transaction tx txn; utility util utils; value val; variable var;
  vector vec; version ver; window win; color colour; normalize normalise; serialize serialise; behavior behaviour;
  accumulate accum acc; acknowledge ack; administrator admin; algorithm algo alg; alternative alt; annotation annot; approximate approx;
  architecture arch; button btn; capacity cap; category cat; checksum csum cksum; client cli; collection coll; coordinate coord;
  credential cred; decimal dec; decrypt dec; default def dflt; deserialize deser; display disp; driver drv; encrypt enc; encoding enc;
  expect exp; frequency freq; group grp; handler hdlr; hardware hw; horizontal horiz; interrupt irq intr; level lvl; lexer lex;
  literal lit; metadata meta; microsecond us usec; nanosecond ns nsec; negative neg; offset off; optimize optimise opt; original orig;
  parenthesis parentheses paren; percent pct; permission perm; physical phys; preference pref; priority prio; private priv;
  quantity qty; record rec; register reg; relative rel; absolute abs; replica replication repl; result res; semaphore sem;
  session sess; signature sig; software sw; timestamp ts; timezone tz; translate xlate; transmit xmit tx; truncate trunc; user usr;
  vertical vert; virtual virt; volume vol; warning warn`;

/** Different words for nearly the same thing. */
const SYNONYMS = `
  remove delete erase drop discard; clear reset purge; create make new build construct; add insert append; get fetch retrieve obtain;
  find search lookup locate; check validate verify; start begin launch; stop halt terminate shutdown; end finish complete done;
  close dispose destroy release free cleanup; run execute invoke; call invoke; send emit dispatch; save store persist write;
  load read; update modify change; convert transform translate turn; parse decode deserialize unmarshal; encode serialize marshal;
  copy clone duplicate; merge combine join; split divide; choose select pick; compute calculate; error exception failure;
  throw raise; cancel abort; wait await sleep; show display print render; folder directory dir; settings config options preferences;
  init setup; handler listener callback; size length; count number; sort order; skip ignore; trim strip; allow permit; reject deny refuse;
  match equal same; contain include; replace substitute; walk traverse visit iterate; lock mutex; empty blank; null nil none;
  default fallback; limit max cap; grow expand resize; shrink reduce; detect determine guess infer; pause suspend; url uri;
  argument parameter; field property attribute; item element entry; type kind; old stale expired obsolete; login signin; logout signout;
  helper utility util; invalid bad illegal malformed; prefix leading; suffix trailing; escape quote; whitespace space;
  enable activate; disable deactivate; register install attach; unregister uninstall detach; subscribe listen watch observe;
  notify signal wake; acquire take grab; reuse recycle; cache memoize remember; retry attempt; refresh reload renew; restore recover;
  undo revert rollback; flush drain; push enqueue; pop dequeue; collect gather accumulate aggregate; filter exclude omit;
  generate produce create; extract pull; assign set; swap exchange; rename move; reverse invert; resolve lookup; spawn fork launch;
  kill terminate; exit quit; accept allow; require need mandatory; report log; warn notice; compress deflate; decompress inflate;
  hash digest checksum; unique distinct; parent owner; child descendant; top root; first head initial; last tail;
  previous prior; next following; big large huge; small tiny short; delay defer postpone; timeout deadline; duration interval period;
  state status; name label; text string; list array; map dictionary; error fail; queue backlog; chunk piece fragment;
  separator delimiter; range span; bound limit threshold; missing absent; hidden invisible`;

function related(groups: string): ReadonlyMap<string, readonly string[]> {
  const others = new Map<string, string[]>();
  for (const group of groups.split(";")) {
    const stems = group.trim().split(/\s+/).map(stem);
    for (const one of stems)
      others.set(
        one,
        [...new Set([...(others.get(one) ?? []), ...stems])].filter((other) => other !== one),
      );
  }
  return others;
}

const abbreviations = related(ABBREVIATIONS);
const synonyms = related(SYNONYMS);

/** Takes and gives stems. */
export function abbreviationsOf(stemmed: string): readonly string[] {
  return abbreviations.get(stemmed) ?? [];
}

export function synonymsOf(stemmed: string): readonly string[] {
  return synonyms.get(stemmed) ?? [];
}
