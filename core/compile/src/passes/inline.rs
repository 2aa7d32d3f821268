//! Fuses producers into consumers: a map is computed where it is read, when that is cheaper than storing it.

use std::collections::{HashMap, HashSet};

use mat2cuda_array::scalar::Op;
use mat2cuda_syntax::Span;

use super::Context;
use crate::analysis::{Effects, Locs, operations, work};
use crate::ir::{
    self, Advice, Block, Graph, Ir, Kind, Label, Loc, Map, Node, Place, Renaming, Routine, Stmt, Val, contains, walk,
};

/// Storing an element and loading it again costs about as much as this many additions.
const ROUND_TRIP: f64 = 24.0;
/// From this size an array costs trips to main memory, which is worth more where it is far wider than its sources.
const BULKY: f64 = 1e6;
/// What else a GPU could do while an element goes to main memory, or comes back.
const MEMORY_TRIP: f64 = 32.0;
/// An element that is read more often than this is probably found in a cache.
const MAX_REPEATS: f64 = 12.0;
/// A load and an operation.
const CHEAP: f64 = 3.0;
/// In a loop, an array this short is probably private to a thread, where storing it costs more.
const PRIVATE: f64 = 256.0;
/// The most statements that the copies of one map may have together.
const MAX_STATEMENTS: usize = 600;

pub fn inline_maps(context: &mut Context, body: &mut Block) {
    // The arrays whose elements the code can see twice, through the maps that read them. One built-in that reads an
    // element again, as `max` does its winner, shows it only once.
    let mut seen_twice = Locs::new();
    inline_in(context.ir, body, false, &mut |graph, map, sites, whole, in_loop| {
        let is_seen_twice = seen_twice.contains(&map.array) || sites.iter().any(|site| site.origin != sites[0].origin);
        let inlines = pays(graph, map, sites, whole, in_loop) && (!is_seen_twice || keeps_values(graph, map, sites));
        if inlines && is_seen_twice {
            seen_twice.extend(Effects::of(&map.body).reads);
        }
        inlines
    });
}

/// A large map of small sources, such as the distances between all pairs, is worth more work. Its sources show only
/// once the cheap maps are gone.
pub fn inline_expansions(context: &mut Context, body: &mut Block) {
    let least = if context.options.all_kernels { 0.0 } else { BULKY };
    inline_in(context.ir, body, false, &mut |graph, map, sites, whole, _| {
        let is_large = graph.typical(graph.count(map.counter)) >= least;
        !whole && is_large && expansion_pays(graph, map, sites) && keeps_values(graph, map, sites)
    });
}

/// Takes a map's loads, whether it is also used whole, and whether it is in a loop.
type Rule<'a> = &'a mut dyn FnMut(&mut Graph, &Map, &[Site], bool, bool) -> bool;

/// The statements after the map in hand, last first, with an index of who reads and writes what.
#[derive(Default)]
struct Later {
    stmts: Vec<Stmt>,
    readers: HashMap<Loc, Vec<usize>>,
    writers: HashMap<Loc, Vec<usize>>,
    /// How many of them run no earlier than the first whose effect would be seen, and so too late for a map's checks.
    too_late: usize,
}

/// A load from the map.
struct Site {
    consumer: usize,
    origin: Span,
    place: Place,
    /// The counters of the loops around it, within its consumer; none for a `while`.
    loops: Vec<Option<Val>>,
    conditional: bool,
    in_user_loop: bool,
}

fn inline_in(ir: &mut Ir, block: &mut Block, in_loop: bool, pays: Rule) {
    let mut later = Later::default();
    for mut stmt in std::mem::take(block).into_iter().rev() {
        let inner_loop = in_loop || stmt.kind.is_loop();
        stmt.kind.blocks_mut().for_each(|inner| inline_in(ir, inner, inner_loop, pays));
        let effects = Effects::of_stmt(&stmt);
        if let Kind::Map(map) = &stmt.kind {
            let mut consumers = later.readers.get(&map.array).cloned().unwrap_or_default();
            consumers.sort();
            consumers.dedup();
            let (sites, whole) = sites(map.array, &later.stmts, &consumers);
            if (whole || keeps_checks(&mut ir.graph, map, &sites, later.too_late))
                && pays(&mut ir.graph, map, &sites, whole, in_loop)
                && unchanged(ir, map, &effects, &sites, &later)
            {
                for consumer in consumers {
                    let mut rewritten = vec![std::mem::replace(&mut later.stmts[consumer], Kind::Sync.at(stmt.origin))];
                    substitute(ir, map, &mut rewritten, &mut Vec::new());
                    let origin = rewritten[rewritten.len() - 1].origin;
                    // A consumer that is a single load becomes several statements, which must stay one entry.
                    later.stmts[consumer] = if rewritten.len() == 1 {
                        rewritten.remove(0)
                    } else {
                        Kind::Scope(GROUP, rewritten).at(origin)
                    };
                    effects.reads.iter().for_each(|&read| later.readers.entry(read).or_default().push(consumer));
                }
                if !whole {
                    continue;
                }
            }
        }
        effects.reads.iter().for_each(|&read| later.readers.entry(read).or_default().push(later.stmts.len()));
        effects.writes.iter().for_each(|&write| later.writers.entry(write).or_default().push(later.stmts.len()));
        if effects.escapes || effects.changes_state(ir) || effects.acts && contains(std::slice::from_ref(&stmt), &shows)
        {
            later.too_late = later.stmts.len() + 1;
        }
        later.stmts.push(stmt);
    }
    let opened = |stmt: Stmt| if let Kind::Scope(GROUP, inner) = stmt.kind { inner } else { vec![stmt] };
    *block = later.stmts.into_iter().rev().flat_map(opened).collect();
}

/// The label of a scope that only groups statements for the moment. No real scope has it.
const GROUP: Label = Label(0);

/// The loads of an array, and whether it is also used whole.
fn sites(array: Loc, stmts: &[Stmt], consumers: &[usize]) -> (Vec<Site>, bool) {
    fn visit(array: Loc, stmt: &Stmt, around: &Site, found: &mut (Vec<Site>, bool)) {
        let mut here = Site { origin: stmt.origin, place: Place::new(), loops: around.loops.clone(), ..*around };
        match &stmt.kind {
            Kind::Load { array: own, place, .. } if *own == array => {
                if !found
                    .0
                    .iter()
                    .any(|site| site.consumer == here.consumer && site.place == *place && site.loops == here.loops)
                {
                    found.0.push(Site { place: place.clone(), ..here });
                }
                return;
            }
            Kind::If { .. } => here.conditional = true,
            kind if kind.is_loop() => {
                here.conditional |= Effects::of_stmt(stmt).escapes;
                here.loops.push(kind.defines().pop());
                here.in_user_loop |= matches!(kind, Kind::For(own) if own.source.user);
            }
            kind => found.1 |= kind.mentions(array),
        }
        stmt.kind.blocks().flatten().for_each(|inner| visit(array, inner, &here, found));
    }
    let mut found = (Vec::new(), false);
    for &consumer in consumers {
        let origin = stmts[consumer].origin;
        let top =
            Site { consumer, origin, place: Place::new(), loops: Vec::new(), conditional: false, in_user_loop: false };
        visit(array, &stmts[consumer], &top, &mut found);
    }
    found
}

/// Where the random stream stands after an error makes no difference.
fn shows(kind: &Kind) -> bool {
    matches!(kind, Kind::Call(call) if call.routine.acts() && call.routine != Routine::Effect("random_reserve"))
}

/// Whether the map's checks would still be made for every element, and in time.
fn keeps_checks(graph: &mut Graph, map: &Map, sites: &[Site], too_late: usize) -> bool {
    let count = graph.count(map.counter);
    let mut covers = |site: &Site| {
        let position = graph.position(&site.place);
        let moves = |&counter: &Val| graph.depends(position, counter) && !graph.has_data_since(position, counter);
        let counts: Option<Vec<_>> = site.loops.iter().map(|own| Some(graph.count(own.filter(moves)?))).collect();
        !site.conditional && site.consumer >= too_late && counts.is_some_and(|counts| graph.product(&counts) == count)
    };
    !contains(&map.body, &Kind::is_matlab_check) || sites.iter().any(&mut covers)
}

/// Whether an element would have one value wherever it is read, as `v(k) == max(v)` needs.
fn keeps_values(graph: &Graph, map: &Map, sites: &[Site]) -> bool {
    // A built-in's nest runs in one place as a whole, and so do all full passes over an array.
    let mut nests = HashMap::<_, f64>::new();
    for site in sites {
        let trips = site.loops.iter().map(|counter| counter.map_or(0.0, |counter| graph.typical(graph.count(counter))));
        *nests.entry(site.loops.first()).or_default() += trips.product::<f64>();
    }
    let size = graph.typical(graph.count(map.counter));
    let run_alike = nests.len() == 1 || nests.values().all(|&trips| trips >= size);
    sites.iter().all(|site| site.loops == sites[0].loops)
        || run_alike && sites.iter().all(|site| !site.in_user_loop)
        || !may_round_otherwise(graph, map)
}

/// A sum or a function such as `exp` may round otherwise on the host than in a kernel.
fn may_round_otherwise(graph: &Graph, map: &Map) -> bool {
    let (mut nodes, has_loop) = (Effects::nodes(graph, &map.body), contains(&map.body, &Kind::is_loop));
    graph.reach(map.value, &mut nodes, &mut |_| {});
    nodes.into_iter().filter(|&val| graph.ty(val).is_float() && !graph.older(val, map.counter)).any(|val| {
        matches!(*graph.node(val), Node::Math(op, _) if op.is_transcendental()
            || has_loop && matches!(op, Op::Plus | Op::Times) && !graph.facts(val).whole)
    })
}

fn pays(graph: &mut Graph, map: &Map, sites: &[Site], whole: bool, in_loop: bool) -> bool {
    let count = graph.count(map.counter);
    let cost = element_cost(graph, map);
    let trips = |site: &Site| {
        // One cheap operation on a load is not worth an array, however often the same elements are read again.
        let moves = |counter: Val| {
            site.place.iter().any(|dim| graph.depends(dim.0, counter) || graph.has_data_since(dim.0, counter))
        };
        let loops = site.loops.iter().filter(|counter| cost > CHEAP || counter.is_some_and(moves));
        loops.map(|counter| counter.map_or(1024.0, |counter| graph.typical(graph.count(counter)))).product::<f64>()
    };
    let size = graph.typical(count).max(1.0);
    let reuse = sites.iter().map(trips).sum::<f64>() / size;
    let (mut loaded, bytes) = (0, graph.ty(map.value).bytes());
    walk(&map.body, &mut |stmt| loaded += if let Kind::Load { to, .. } = stmt.kind { graph.ty(to).bytes() } else { 0 });
    let is_bulky = size >= BULKY && (1..bytes / 2).contains(&loaded) && !contains(&map.body, &Kind::is_loop);
    let budget = if is_bulky {
        4.0 * ROUND_TRIP
    } else if in_loop && size <= PRIVATE {
        8.0 * ROUND_TRIP
    } else {
        ROUND_TRIP
    };
    match whole {
        // One load, or none: a view or a fill.
        _ if cost <= 2.0 => true,
        true => false,
        // The user's loop may turn out serial, and must not take heavy parallel work with it.
        false if !in_loop && cost > ROUND_TRIP && sites.iter().any(|site| site.in_user_loop) => false,
        false => (reuse - 1.0) * cost <= budget && stays_short(map, sites),
    }
}

fn element_cost(graph: &Graph, map: &Map) -> f64 {
    let mut seen = HashSet::new();
    let cost = work(graph, &map.body, map.counter, &|count| graph.typical(count), &mut seen);
    cost + operations(graph, map.value, map.counter, &mut seen)
}

fn stays_short(map: &Map, sites: &[Site]) -> bool {
    sites.len() <= 1 || sites.len() * (1 + ir::count(&map.body, &|_| true)) <= MAX_STATEMENTS
}

fn expansion_pays(graph: &mut Graph, map: &Map, sites: &[Site]) -> bool {
    let (count, cost) = (graph.count(map.counter), element_cost(graph, map));
    let is_large =
        |place: &Place| place.iter().map(|dim| graph.typical(dim.1)).product::<f64>() * 4.0 > graph.typical(count);
    if sites.iter().any(|site| site.in_user_loop)
        || contains(&map.body, &|kind| kind.access().is_some_and(|access| is_large(access.1)))
    {
        return false;
    }
    // Loops that go through it in the same order will be merged, and then share each element.
    let (mut orders, mut apart, mut merged) = (HashMap::new(), 0.0, 0.0);
    for site in sites {
        let Some(counters) = site.loops.iter().copied().collect::<Option<Vec<_>>>() else { return false };
        let counts: Vec<_> = counters.iter().map(|&counter| graph.count(counter)).collect();
        let times = counts.iter().map(|&own| graph.typical(own)).product::<f64>() / graph.typical(count).max(1.0);
        apart += times;
        let (common, positions) = orders.entry(counts).or_insert((counters.clone(), HashSet::new()));
        let position = graph.position(&site.place);
        if positions.insert(Renaming::of(counters.into_iter().zip(common.iter().copied())).val(graph, position)) {
            merged += times;
        }
    }
    let pays = |times: f64, slack: f64| (times - 1.0) * cost <= slack * (times + 1.0) * MEMORY_TRIP;
    // One that needs another's result cannot be merged with it, and the loss must then be small.
    pays(merged, 1.0) && pays(apart, 2.0) && apart <= MAX_REPEATS && stays_short(map, sites)
}

/// Whether what the map reads still has the same contents at each site.
fn unchanged(ir: &mut Ir, map: &Map, effects: &Effects, sites: &[Site], later: &Later) -> bool {
    let writers = |loc: &Loc| later.writers.get(loc).map_or(&[][..], Vec::as_slice);
    let inputs: Vec<_> = effects.reads.difference(&effects.writes).copied().collect();
    writers(&map.array).is_empty()
        && sites.iter().all(|site| {
            inputs.iter().all(|input| {
                let mut earlier = writers(input).iter().filter(|&&writer| writer >= site.consumer);
                earlier.all(|&writer| {
                    writer == site.consumer && reads_before_writing(ir, map, site, *input, &later.stmts[writer])
                })
            })
        })
}

/// Whether the consumer stores only to the very element that the map reads on that trip, as in `x(r) = 2 * x(r)`.
fn reads_before_writing(ir: &mut Ir, map: &Map, site: &Site, input: Loc, consumer: &Stmt) -> bool {
    let Kind::For(own) = &consumer.kind else { return false };
    let Some((Stmt { kind: Kind::Store { array, place, .. }, .. }, before)) = own.body.split_last() else {
        return false;
    };
    if own.source.advice != Advice::Independent || *array != input || Effects::of(before).writes.contains(&input) {
        return false;
    }
    let (written, (copy, _)) = (ir.graph.position(place), instantiate(ir, map, &site.place));
    let mut same = true;
    walk(&copy, &mut |stmt| {
        same &= !stmt.kind.mentions(input)
            || stmt.kind.access().is_some_and(|(_, place)| ir.graph.position(place) == written);
    });
    same
}

/// The map's body and value for one place.
fn instantiate(ir: &mut Ir, map: &Map, place: &Place) -> (Block, Val) {
    let graph = &mut ir.graph;
    let mut renaming = Renaming::of([(map.counter, graph.position(place))]);
    let own = graph.subscripts(map.counter, &map.dims).into_iter().zip(map.dims.iter().copied());
    let own: Place = own.filter(|&(_, extent)| graph.as_int(extent) != Some(1)).collect();
    // Where both view the array alike, subscripts pass straight through, with no division.
    let alike = own.iter().zip(place).take_while(|(own, given)| own.1 == given.1).count();
    renaming.vals.extend(own.iter().zip(place).take(alike).map(|(own, given)| (own.0, given.0)));
    if alike < own.len() {
        let (rest, extents) =
            (graph.position(&place[alike..]), own[alike..].iter().map(|own| own.1).collect::<Vec<_>>());
        renaming.vals.extend(own[alike..].iter().map(|own| own.0).zip(graph.subscripts(rest, &extents)));
    }
    for loc in Effects::of(&map.body).writes {
        renaming.locs.insert(loc, ir.declare(ir[loc].clone()));
    }
    let body = renaming.block(ir, &map.body);
    let value = renaming.val(&mut ir.graph, map.value);
    if let Some(name) = ir[map.array].name.clone() {
        ir.graph.set_name(value, &name);
    }
    (body, value)
}

/// `computed` holds the places whose value is in scope already.
fn substitute(ir: &mut Ir, map: &Map, block: &mut Block, computed: &mut Vec<(Place, Val)>) {
    let mark = computed.len();
    for mut stmt in std::mem::take(block) {
        match &stmt.kind {
            Kind::Load { to, array, place } if *array == map.array => {
                let value = computed.iter().find(|known| known.0 == *place).map(|known| known.1).unwrap_or_else(|| {
                    let (body, value) = instantiate(ir, map, place);
                    block.extend(body);
                    computed.push((place.clone(), value));
                    value
                });
                stmt.kind = Kind::Let { to: *to, value };
            }
            _ => stmt.kind.blocks_mut().for_each(|inner| substitute(ir, map, inner, computed)),
        }
        block.push(stmt);
    }
    computed.truncate(mark);
}
