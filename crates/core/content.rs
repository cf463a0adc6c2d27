//! What a file is to hold. The host decides where it goes.

use std::io::{self, Write};

use spamlab_corpus::Origin;

/// The bytes of a file. They are made as they are written, so a large table is never held twice.
pub struct Content<'a> {
    /// Who may read them.
    pub access: Access,
    write: Writer<'a>,
}

type Writer<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'a>;

/// One file of a folder: its path there, with `/` after any subfolder, and its content.
pub type NamedContent<'a> = (String, Content<'a>);

/// Who may read an output. On Windows it has its folder's permissions either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Its owner alone: 0600, or 0700 for a folder.
    Private,
    /// Whoever the umask allows.
    Shared,
}

impl Access {
    /// For what is made from some mail: private, unless that is the built-in mail.
    pub fn to(mail: &Origin) -> Access {
        if mail.is_builtin { Access::Shared } else { Access::Private }
    }
}

impl<'a> Content<'a> {
    /// Bytes that are already made.
    pub fn of(access: Access, bytes: impl AsRef<[u8]> + Send + 'a) -> Content<'a> {
        Content::new(access, move |out| out.write_all(bytes.as_ref()))
    }

    pub(crate) fn new(
        access: Access,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'a,
    ) -> Content<'a> {
        Content { access, write: Box::new(write) }
    }

    /// Streams the bytes to `out`.
    pub fn write_to(self, out: &mut dyn Write) -> io::Result<()> {
        (self.write)(out)
    }

    /// All the bytes at once.
    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).expect("memory takes any write");
        bytes
    }
}
