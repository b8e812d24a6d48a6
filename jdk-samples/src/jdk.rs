//! The JDK under test: its javac compiles the samples, and its HotSpot is the oracle.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

/// The oldest JDK that Siphon supports, whose output the book shows.
pub(crate) const REFERENCE: u32 = 17;
/// The very update. Each changes a few of the library's methods, and so counts and line numbers.
const REFERENCE_UPDATE: &str = "17.0.21.1";

const HOW_TO_INSTALL: &str = "\
Install OpenJDK 17, 21 or 25, for example with
    sudo apt install openjdk-17-jdk-headless    (Debian 12, Ubuntu)
    sudo dnf install java-25-openjdk-devel      (Fedora)
or from https://adoptium.net, and put its `bin` on the PATH or set JAVA_HOME to its folder.";

/// An installed JDK.
#[derive(Debug)]
pub struct Jdk {
    home: PathBuf,
    version: String,
    feature: u32,
}

/// The JDK under test. Without one, panics and says what to install.
pub fn jdk() -> &'static Jdk {
    static JDK: LazyLock<Result<Jdk, String>> = LazyLock::new(Jdk::find);
    JDK.as_ref().unwrap_or_else(|problem| panic!("{problem}"))
}

impl Jdk {
    /// The JDK at `JAVA_HOME`, or else the one whose `java` is on the path.
    pub fn find() -> Result<Jdk, String> {
        let program = match env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
            Some(home) => which::which(Path::new(&home).join("bin/java"))
                .map_err(|_| format!("JAVA_HOME is {}, which has no bin/java", home.display())),
            None => which::which("java")
                .map_err(|_| "JAVA_HOME is not set, and `java` is not on the PATH".to_owned()),
        };
        program
            .and_then(|java| Jdk::around(&java))
            .map_err(|problem| format!("No usable JDK: {problem}.\n{HOW_TO_INSTALL}"))
    }

    fn around(java: &Path) -> Result<Jdk, String> {
        let mut home = fs::canonicalize(java).map_err(|e| format!("{}: {e}", java.display()))?;
        home.pop();
        home.pop();
        let complaint = |problem: &str| format!("{} {problem}", home.display());
        let release = fs::read_to_string(home.join("release")).unwrap_or_default();
        let version = (release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION=")))
            .ok_or_else(|| complaint("has no `release` file that gives its version"))?
            .trim_matches('"')
            .to_owned();
        let feature = (version.split(['.', '-']).next().and_then(|first| first.parse().ok()))
            .filter(|&feature| feature >= REFERENCE)
            .ok_or_else(|| complaint(&format!("is Java {version}")))?;
        which::which(home.join("bin/javac")).map_err(|_| complaint("has no javac"))?;
        Ok(Jdk { home, version, feature })
    }

    /// The JDK's top folder.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The full version, such as `17.0.15`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The feature release, such as 17.
    pub fn feature(&self) -> u32 {
        self.feature
    }

    /// Whether this is the update of JDK 17 on which snapshots are exact.
    pub fn is_reference(&self) -> bool {
        self.version == REFERENCE_UPDATE
    }

    /// HotSpot's launcher, which can be given wherever a VM binary is wanted.
    pub fn java(&self) -> PathBuf {
        self.home.join("bin/java")
    }

    /// A command for one of the JDK's programs, such as `javap`.
    pub fn tool(&self, name: &str) -> Command {
        self.command(self.home.join("bin").join(name))
    }

    /// A command for `program` that uses this JDK, and ignores the user's locale and Java options.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("JAVA_HOME", &self.home).env("LC_ALL", "C.UTF-8");
        for name in ["CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"] {
            command.env_remove(name);
        }
        command
    }
}
