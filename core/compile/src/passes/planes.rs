//! Joins a transform along the rows of some matrices and the one along their columns that follows it. cuFFT has better
//! ways with a whole plane than with rows alone, whose elements lie far apart.

use super::Context;
use crate::ir::{Block, Call, Graph, Kind, Loc, Operand, Routine, Touch, Val, each_block, walk};

pub fn join_transforms(context: &mut Context, body: &mut Block) {
    let mut reads = Vec::new();
    walk(body, &mut |stmt| stmt.kind.touches(|loc, touch| reads.extend((touch != Touch::Define).then_some(loc))));
    let read_once = |array: Loc| reads.iter().filter(|&&read| read == array).count() == 1;
    each_block(body, &mut |block| {
        for mut stmt in std::mem::take(block) {
            let joined = block.last().and_then(|last| plane(&mut context.ir.graph, &last.kind, &stmt.kind, &read_once));
            if let Some(call) = joined {
                block.pop();
                stmt.kind = Kind::Call(call);
            }
            block.push(stmt);
        }
    });
}

/// The output and input of a transform, and its three sizes and direction.
fn transform(kind: &Kind) -> Option<(Loc, Loc, [Val; 4])> {
    use Operand::{Array, Scalar};
    let Kind::Call(Call { routine: Routine::Device(name), outs, args }) = kind else { return None };
    match (name.as_str(), &outs[..], &args[..]) {
        ("fft", &[Array(y)], &[Array(x), Scalar(pre), Scalar(length), Scalar(post), Scalar(inverse)]) => {
            Some((y, x, [pre, length, post, inverse]))
        }
        _ => None,
    }
}

fn plane(graph: &mut Graph, first: &Kind, second: &Kind, read_once: &dyn Fn(Loc) -> bool) -> Option<Call> {
    let ((between, x, sizes), (y, read, along_columns)) = (transform(first)?, transform(second)?);
    let [rows, cols, pages, inverse] = sizes;
    let matches = along_columns == [graph.int(1), rows, graph.mul(cols, pages), inverse];
    (matches && read == between && read_once(between)).then(|| Call {
        routine: Routine::Device("fft2".into()),
        outs: vec![Operand::Array(y)],
        args: [Operand::Array(x)].into_iter().chain(sizes.map(Operand::Scalar)).collect(),
    })
}
