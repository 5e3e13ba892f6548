//! Standard output, which may be closed before a command knows how it ends.

use std::io::{self, BufWriter, StdoutLock, Write};

/// Buffered standard output. Once its reader has gone it drops what it is given, so that the command still reaches
/// its verdict and its exit code.
pub(super) struct Out {
    stream: BufWriter<StdoutLock<'static>>,
    is_closed: bool,
}

impl Out {
    pub fn new() -> Self {
        Self { stream: BufWriter::with_capacity(1 << 16, io::stdout().lock()), is_closed: false }
    }

    /// Whether its reader has gone.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn unless_closed(&mut self, write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        match write(&mut self.stream) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.is_closed = true;
                Ok(())
            }
            result => result,
        }
    }
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(|stream| stream.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(|stream| stream.flush())
    }
}
