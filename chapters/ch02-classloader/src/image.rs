//! The JDK's own classes: a reader for `lib/modules`.
//!
//! Since Java 9 the class library is one file, the *run-time image*. It begins with a perfect
//! hash table from paths such as `/java.base/java/lang/String.class` to *locations*, which say
//! where the bytes are. We map the file and hand out slices of it, so opening it reads one
//! header and finding a class copies nothing.
//!
//! Every offset in the file is checked before use. Damage to the header, or to the path to
//! `java/lang/Object`, is an error from [`Image::open`]; a damaged entry elsewhere is not found.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use memmap2::Mmap;

const MAGIC: u32 = 0xCAFE_DADA;
const VERSION_1_0: u32 = 0x0001_0000;
const HEADER_SIZE: usize = 7 * 4;
const HASH_PRIME: u32 = 0x0100_0193;

/// A resource of a compressed image, inflated when first asked for.
type Inflated = OnceLock<Option<Box<[u8]>>>;

/// An open run-time image.
pub struct Image {
    map: Mmap,
    slots: usize,
    redirects: Range<usize>,
    offsets: Range<usize>,
    locations: Range<usize>,
    strings: Range<usize>,
    inflated: OnceLock<Box<[Inflated]>>,
}

/// One class in an [`Image`].
#[derive(Clone, Debug)]
pub struct ImageClass<'a> {
    /// The module that holds it, such as `java.base`.
    pub module: &'a str,
    /// Its name in internal form, such as `java/lang/String`.
    pub name: String,
    /// Its class file.
    pub bytes: &'a [u8],
}

/// What the index knows of the resource `/module/parent/base.extension`.
struct Location<'a> {
    slot: usize,
    module: &'a [u8],
    parent: &'a [u8],
    base: &'a [u8],
    extension: &'a [u8],
    offset: usize,
    compressed_size: usize,
    size: usize,
}

impl Image {
    /// Opens an image. The error's message names the file.
    pub fn open(path: &Path) -> io::Result<Image> {
        Image::map(path).map_err(|e| {
            io::Error::new(e.kind(), format!("cannot read the image {}: {e}", path.display()))
        })
    }

    fn map(path: &Path) -> io::Result<Image> {
        let invalid = |why: &str| io::Error::new(io::ErrorKind::InvalidData, why);
        let file = File::open(path)?;
        // SAFETY: the map is read-only, and is sound while nobody rewrites the file in place.
        // Installers replace a JDK's files by renaming, which leaves a mapped file as it was.
        #[allow(unsafe_code)]
        let map = unsafe { Mmap::map(&file) }?;

        let header = |index| word(&map, index).ok_or_else(|| invalid("it is truncated"));
        if header(0)? != MAGIC {
            return Err(invalid("it does not start like a run-time image"));
        }
        if header(1)? != VERSION_1_0 {
            return Err(invalid("its format is not version 1.0"));
        }
        let slots = header(4)? as usize;
        let mut end = HEADER_SIZE;
        let mut section = |size: usize| {
            let start = end;
            end = end.saturating_add(size);
            start..end
        };
        let redirects = section(slots.saturating_mul(4));
        let offsets = section(slots.saturating_mul(4));
        let locations = section(header(5)? as usize);
        let strings = section(header(6)? as usize);
        if slots == 0 || end > map.len() {
            return Err(invalid("its index is truncated"));
        }

        let inflated = OnceLock::new();
        let image = Image { map, slots, redirects, offsets, locations, strings, inflated };
        match image.locate_class("java.base", "java/lang/Object") {
            Some(object) if image.contents(&object).is_some() => Ok(image),
            Some(object) if object.compressed_size != 0 => Err(invalid(
                "it is compressed, but not with zip; run jlink again without `--compress=1`",
            )),
            _ => Err(invalid("it is damaged: java.lang.Object is missing")),
        }
    }

    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        &self.map
    }

    /// Finds a class by its internal name, in whichever module holds its package.
    /// Returns the module's name and the class file.
    // ANCHOR: find_class
    pub fn find_class(&self, name: &str) -> Option<(&str, &[u8])> {
        // Nearly every class that start-up needs is in java.base, so one probe usually does.
        if let Some(bytes) = self.find_class_in("java.base", name) {
            return Some(("java.base", bytes));
        }
        let module = self.module_of(name.rsplit_once('/')?.0)?;
        Some((module, self.find_class_in(module, name)?))
    }
    // ANCHOR_END: find_class

    /// Finds a class in one module. The module's descriptor is the class `module-info`.
    pub fn find_class_in(&self, module: &str, name: &str) -> Option<&[u8]> {
        self.contents(&self.locate_class(module, name)?)
    }

    /// The module that holds the classes of a package, such as `java/sql`.
    pub fn module_of(&self, package: &str) -> Option<&str> {
        let dotted = package.replace('/', ".");
        let location = self.locate(&["/packages/", &dotted])?;
        if location.module != b"packages" || location.base != dotted.as_bytes() {
            return None;
        }
        // A pair for each module with such a folder: is the folder empty, and the module's name.
        let (pairs, _) = self.contents(&location)?.as_chunks::<8>();
        let pair = pairs.iter().find(|&pair| word(pair, 0) == Some(0))?;
        str::from_utf8(self.string(word(pair, 1)? as usize)?).ok()
    }

    /// Every class in the image, in no useful order, leaving out the module descriptors.
    pub fn classes(&self) -> impl Iterator<Item = ImageClass<'_>> {
        (0..self.slots).filter_map(|slot| {
            let location = self.location(slot)?;
            let text = |bytes| str::from_utf8(bytes).ok();
            let module = text(location.module)?;
            let is_index = matches!(module, "" | "modules" | "packages");
            if is_index || location.extension != b"class" || location.parent.is_empty() {
                return None;
            }
            let name = format!("{}/{}", text(location.parent)?, text(location.base)?);
            Some(ImageClass { module, name, bytes: self.contents(&location)? })
        })
    }

    fn locate_class(&self, module: &str, name: &str) -> Option<Location<'_>> {
        let found = self.locate(&["/", module, "/", name, ".class"])?;
        let (parent, base) = name.rsplit_once('/').unwrap_or(("", name));
        let wanted = [module, parent, base, "class"].map(str::as_bytes);
        ([found.module, found.parent, found.base, found.extension] == wanted).then_some(found)
    }

    /// The only location that the path, given in pieces, could have. A perfect hash sends an
    /// unknown path somewhere too, so the caller must compare the names.
    // ANCHOR: locate
    fn locate(&self, path: &[&str]) -> Option<Location<'_>> {
        let slot_for = |seed: u32| {
            let bytes = path.iter().flat_map(|piece| piece.bytes());
            let hash = bytes.fold(seed, |hash, b| hash.wrapping_mul(HASH_PRIME) ^ u32::from(b));
            (hash & 0x7FFF_FFFF) as usize % self.slots
        };
        let redirect = word(&self.map[self.redirects.clone()], slot_for(HASH_PRIME))? as i32;
        match redirect {
            0 => None,
            ..0 => self.location((-1 - redirect) as usize), // no collision: here is the slot
            seed => self.location(slot_for(seed as u32)),   // this seed separates the colliders
        }
    }
    // ANCHOR_END: locate

    /// Decodes a location: a run of attributes, each a tag byte and a big-endian number.
    fn location(&self, slot: usize) -> Option<Location<'_>> {
        let start = word(&self.map[self.offsets.clone()], slot)? as usize;
        let mut rest = self.map[self.locations.clone()].get(start..)?;
        let mut values = [0; 8];
        loop {
            let tag = usize::from(*rest.split_off_first()?);
            let (kind, length) = (tag >> 3, (tag & 7) + 1);
            if kind == 0 {
                break;
            }
            let digits = rest.split_off(..length)?.iter();
            *values.get_mut(kind)? = digits.fold(0, |value, &b| value << 8 | usize::from(b));
        }
        let [_, module, parent, base, extension, offset, compressed_size, size] = values;
        Some(Location {
            slot,
            module: self.string(module)?,
            parent: self.string(parent)?,
            base: self.string(base)?,
            extension: self.string(extension)?,
            offset,
            compressed_size,
            size,
        })
    }

    fn string(&self, offset: usize) -> Option<&[u8]> {
        self.map[self.strings.clone()].get(offset..)?.split(|&b| b == 0).next()
    }

    fn contents(&self, location: &Location) -> Option<&[u8]> {
        let data = self.map[self.strings.end..].get(location.offset..)?;
        if location.compressed_size == 0 {
            return data.get(..location.size);
        }
        let cache = self.inflated.get_or_init(|| vec![Inflated::new(); self.slots].into());
        let compressed = data.get(..location.compressed_size)?;
        cache.get(location.slot)?.get_or_init(|| inflate(compressed, location.size)).as_deref()
    }
}

/// Undoes `jlink --compress`, which writes a 29-byte header and then a zlib stream.
fn inflate(compressed: &[u8], size: usize) -> Option<Box<[u8]>> {
    let mut bytes = Vec::new();
    let stream = flate2::bufread::ZlibDecoder::new(compressed.get(29..)?);
    stream.take(size as u64).read_to_end(&mut bytes).ok()?;
    (bytes.len() == size).then(|| bytes.into())
}

/// The `index`th 32-bit word. An image has the byte order of the machine it was made for.
fn word(bytes: &[u8], index: usize) -> Option<u32> {
    bytes.as_chunks().0.get(index).copied().map(u32::from_ne_bytes)
}
