//! The oracle's earlier replies. Shrinking comes back to small cases, and a class meets every case.

use std::collections::HashMap;
use std::io;
use std::sync::Mutex;

use super::{Answer, Reply};
use crate::lock::lock;
use crate::problem::Fingerprint;
use crate::spool::{Span, Spool};

/// For one program, so many replies are kept.
const MOST_REPLIES: usize = 20_000;
/// A longer answer is not kept in memory.
const MOST_ANSWER_BYTES: usize = 512;

#[derive(Default)]
pub(super) struct Cache {
    /// An answer with a span has its text in the spool.
    replies: Mutex<HashMap<Fingerprint, (Reply, Option<Span>)>>,
    /// With a spool, every reply is kept.
    pub(super) spool: Option<Spool>,
}

impl Cache {
    pub(super) fn get(&self, case: Fingerprint) -> io::Result<Option<Reply>> {
        let known = lock(&self.replies).get(&case).cloned();
        Ok(match (known, &self.spool) {
            (Some((Reply::Answer(answer), Some(span))), Some(spool)) => {
                Some(Reply::Answer(Answer { text: spool.get(span)?.into(), ..answer }))
            }
            (known, _) => known.map(|(reply, _)| reply),
        })
    }

    pub(super) fn put(&self, case: Fingerprint, reply: &Reply) -> io::Result<()> {
        let entry = match (reply, &self.spool) {
            (Reply::Answer(answer), spool) if answer.text.len() > MOST_ANSWER_BYTES => {
                let span = spool.as_ref().map(|it| it.put(&answer.text)).transpose()?.flatten();
                if span.is_none() {
                    return Ok(());
                }
                (Reply::Answer(Answer { text: "".into(), ..answer.clone() }), span)
            }
            // The reach may yet grow, but every program of a class must be asked the same.
            (Reply::NoAnswer(_), None) | (Reply::Disagreement(_), _) => return Ok(()),
            (_, None) if lock(&self.replies).len() >= MOST_REPLIES => return Ok(()),
            _ => (reply.clone(), None),
        };
        lock(&self.replies).insert(case, entry);
        Ok(())
    }
}
