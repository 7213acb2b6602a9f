//! What a check-up has shown, and what its owner should change.

use super::course::{Progress, Step, WORD_PLACES};
use crate::play::DEFAULT_WAIT;
use protocol::{CheckupFinding, CheckupReport};

/// What was found, and on a failure also what to change.
type Check = Result<String, (String, String)>;

pub fn report(progress: &Progress) -> CheckupReport {
    let checks = [
        ("reach", None, reach(progress)),
        ("long_poll", Some(Step::Poll), long_poll(progress)),
        ("send_json", Some(Step::Read), send_json(progress)),
        ("whole_reply", Some(Step::Answer), whole_reply(progress)),
        ("follow_next", Some(Step::Start), follow_next(progress)),
    ];
    let checks = checks.map(|(check, needs, outcome)| {
        let (passed, found, change) = match outcome {
            _ if progress.reached < needs => (None, "The agent did not get this far.".into(), None),
            Ok(found) => (Some(true), found, None),
            Err((found, change)) => (Some(false), found, Some(change)),
        };
        CheckupFinding { check: check.into(), passed, found, change }
    });
    let pauses = &progress.pauses;
    CheckupReport {
        finished: progress.has_reached(Step::Finish),
        passed: checks.iter().all(|check| check.passed == Some(true)),
        checks: checks.into(),
        seconds_per_call: (!pauses.is_empty())
            .then(|| engine::round(pauses.iter().sum::<f64>() / pauses.len() as f64, 1)),
    }
}

fn reach(progress: &Progress) -> Check {
    if progress.reached.is_some() {
        return Ok("The agent reached the arena.".into());
    }
    Err((
        "No request came from the agent.".into(),
        "See that it is signed in, may run curl without asking, and has the network: a sandbox often has none. In a \
         container, 127.0.0.1 is not this machine; behind a proxy, add the arena's host to NO_PROXY."
            .into(),
    ))
}

fn long_poll(progress: &Progress) -> Check {
    let wait = DEFAULT_WAIT.as_secs();
    let change = |shorter: f64| {
        format!(
            "Let its commands run for {} s or more, or tell it to add &wait={shorter} to each \"next\" URL.",
            wait + 2
        )
    };
    match progress.hung_up_after {
        Some(seconds) => Err((
            format!("It hung up on a poll of {wait} s after {seconds} s."),
            change((seconds - 1.0).floor().max(0.0)),
        )),
        None if progress.polls > 1 || !progress.has_reached(Step::Read) => {
            Err((format!("It did not get the answer to a poll of {wait} s."), change(2.0)))
        }
        None => Ok(format!("It waited out a poll of {wait} s.")),
    }
}

fn send_json(progress: &Progress) -> Check {
    let found = match (progress.words, progress.bad_bodies) {
        (Some(_), 0) => return Ok("Its JSON arrived intact.".into()),
        (None, 0) => "It sent no answer.".into(),
        (_, bad) => format!("{bad} of its bodies were not the JSON asked for."),
    };
    let change = "Let it make POST requests with curl -d, and have it put the JSON in single quotes. Windows shells drop \
                  the inner quotes: there, write the body to a file and send it with -d @FILE.";
    Err((found, change.into()))
}

fn whole_reply(progress: &Progress) -> Check {
    let places = WORD_PLACES.iter().zip(progress.words.unwrap_or_default());
    let missed: Vec<&str> = places.filter(|(_, seen)| !seen).map(|((_, place), _)| *place).collect();
    if missed.is_empty() {
        return Ok("It read a reply of 8 KB whole.".into());
    }
    Err((
        format!("It missed the {} of a reply of 8 KB.", missed.join(" and ")),
        "Raise its limit on a command's output to 8 KB, and tell it not to cut replies with head, tail or a summarising \
         fetch tool."
            .into(),
    ))
}

fn follow_next(progress: &Progress) -> Check {
    if progress.strays > 0 {
        return Err((
            format!("{} of its requests used an old or made-up cursor.", progress.strays),
            "Tell it to fetch the latest reply's \"next\" URL exactly as it is, in quotes.".into(),
        ));
    }
    if !progress.has_reached(Step::Finish) {
        return Err((
            "It stopped before the end.".into(),
            "Tell it to go on until \"status\" is \"finished\", and lift any limit on its turns: a match takes 30 calls or more."
                .into(),
        ));
    }
    Ok("It followed \"next\" to the end.".into())
}
