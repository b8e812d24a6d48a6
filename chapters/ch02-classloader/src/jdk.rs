//! Finding the JDK whose class library we run.
//!
//! Siphon ships no class library, so its first job is to find yours. It looks at files only:
//! asking `java` where it lives would start HotSpot, and take longer than our own start-up.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

/// The feature releases whose class libraries Siphon can boot.
pub const SUPPORTED: [u32; 3] = [17, 21, 25];

/// An installed JDK of a supported version.
#[derive(Clone, Debug)]
pub struct Jdk {
    home: PathBuf,
    version: String,
    feature: u32,
}

impl Jdk {
    /// Finds the JDK: `explicit` (from `--jdk`), else `JAVA_HOME`, else `java` on the `PATH`.
    ///
    /// The first of these that is set decides. A wrong `JAVA_HOME` is an error, because quietly
    /// running on some other JDK would be worse.
    pub fn find(explicit: Option<&Path>) -> Result<Jdk, JdkError> {
        Jdk::find_in(explicit, env::var_os("JAVA_HOME"), env::var_os("PATH"))
    }

    /// Like [`Jdk::find`], given the values of the two environment variables.
    // ANCHOR: find
    pub fn find_in(
        explicit: Option<&Path>,
        java_home: Option<OsString>,
        path: Option<OsString>,
    ) -> Result<Jdk, JdkError> {
        let (source, home) = if let Some(home) = explicit {
            ("--jdk", home.to_owned())
        } else if let Some(home) = java_home.filter(|home| !home.is_empty()) {
            ("JAVA_HOME", home.into())
        } else if let Some(home) = path.and_then(home_of_java) {
            ("`java` on the PATH", home)
        } else {
            return Err(JdkError::NotFound);
        };
        Jdk::open(&home).map_err(|problem| JdkError::Unusable { source, home, problem })
    }
    // ANCHOR_END: find

    fn open(home: &Path) -> Result<Jdk, String> {
        let home = fs::canonicalize(home).map_err(|e| format!("cannot be opened: {e}"))?;
        let release = fs::read(home.join("release"))
            .map_err(|e| format!("is not a JDK (its `release` file cannot be read: {e})"))?;
        let release = String::from_utf8_lossy(&release);
        let version = (release.trim_start_matches('\u{feff}').lines())
            .find_map(|line| line.strip_prefix("JAVA_VERSION="))
            .map(|quoted| quoted.trim().trim_matches('"'))
            .ok_or("is not a JDK (its `release` file has no JAVA_VERSION)")?;
        // Until Java 9 the feature release came second: "1.8.0_392".
        let feature = (version.strip_prefix("1.").unwrap_or(version))
            .split(|c: char| !c.is_ascii_digit())
            .find_map(|number| number.parse().ok())
            .filter(|feature| SUPPORTED.contains(feature))
            .ok_or_else(|| format!("is Java {version}"))?;
        let jdk = Jdk { home, version: version.to_owned(), feature };
        if !jdk.image_path().is_file() {
            return Err(format!("is Java {version} without its class library, `lib/modules`"));
        }
        Ok(jdk)
    }

    /// The JDK's top folder, with symbolic links resolved: the value of `java.home`.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The feature release: 17, 21 or 25.
    pub fn feature(&self) -> u32 {
        self.feature
    }

    /// The full version, such as `17.0.9`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The file that holds the class library, for [`Image::open`](crate::Image::open).
    pub fn image_path(&self) -> PathBuf {
        self.home.join("lib").join("modules")
    }
}

/// The folder above the `bin` that really holds the first `java` on the path.
fn home_of_java(path: OsString) -> Option<PathBuf> {
    let file_name = format!("java{}", env::consts::EXE_SUFFIX);
    let java = env::split_paths(&path).map(|dir| dir.join(&file_name)).find(|f| f.is_file())?;
    Some(fs::canonicalize(java).ok()?.parent()?.parent()?.to_owned())
}

/// Why there is no JDK to run on. Its message ends with how to install one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JdkError {
    /// Nothing points at a JDK.
    NotFound,
    /// Something points at a folder that Siphon cannot use.
    Unusable {
        /// What pointed there.
        source: &'static str,
        /// The folder.
        home: PathBuf,
        /// What is wrong with it, as the end of a sentence.
        problem: String,
    },
}

impl fmt::Display for JdkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            JdkError::NotFound => {
                writeln!(f, "no JDK found: JAVA_HOME is not set and `java` is not on the PATH.")?
            }
            JdkError::Unusable { source, home, problem } => {
                writeln!(f, "{source} leads to {}, which {problem}.", home.display())?
            }
        }
        f.write_str(
            "Siphon needs OpenJDK 17, 21 or 25. Install one, for example with\n    \
             sudo apt install openjdk-17-jdk-headless    (Debian 12, Ubuntu)\n    \
             sudo dnf install java-25-openjdk-devel      (Fedora)\n\
             or from https://adoptium.net, and set JAVA_HOME to its folder or pass --jdk FOLDER.",
        )
    }
}

impl std::error::Error for JdkError {}
