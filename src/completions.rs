//! The scripts with which shells complete a command line.

use crate::cli::Command;
use clap::CommandFactory;
use clap_complete::Shell;

pub fn print(shell: Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), env!("CARGO_BIN_NAME"), &mut script);
    // For bash, clap_complete 4.6 spells the hyphen in a program's name in two ways, so that no subcommand is recognised.
    anstream::print!("{}", String::from_utf8(script)?.replace("proving__subcmd__ground", "proving__ground"));
    Ok(())
}
