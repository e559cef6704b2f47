//! Command lines in the shapes that build systems give them.

use crate::lines::Line;
use crate::registry::Random;

const LEVELS: [&str; 8] = ["-O2", "-O2", "-O2", "-O2", "-O3", "-Os", "-O1", "-O0"];
const HARDENING: [&str; 6] = [
    "-fstack-protector-strong",
    "-fstack-clash-protection",
    "-Wformat",
    "-Werror=format-security",
    "-Wdate-time",
    "-D_FORTIFY_SOURCE=2",
];
const USUAL: [&str; 14] = [
    "-fPIC",
    "-pipe",
    "-pthread",
    "-std=gnu11",
    "-DNDEBUG",
    "-DHAVE_CONFIG_H",
    "-D_GNU_SOURCE",
    "-fvisibility=hidden",
    "-fno-strict-aliasing",
    "-fno-omit-frame-pointer",
    "-ffunction-sections",
    "-fdiagnostics-color=always",
    "-Wno-unused-parameter",
    "--param=ssp-buffer-size=4",
];

pub struct Builds {
    pub random: Random,
    /// Words of the installed gcc, in a list for each family.
    pub switches: Vec<Vec<String>>,
    pub processors: Vec<String>,
}

impl Builds {
    /// As a makefile writes it: 8 to 25 words, with relative paths.
    pub fn short(&mut self) -> Line {
        let (file, length) = (self.random.word(), 8 + self.random.below(18));
        let mut line = vec![format!("-I{}", self.random.word())];
        line.extend(self.flags(length - 5));
        line.extend(["-c".into(), format!("{file}.c"), "-o".into(), format!("{file}.o")]);
        line
    }

    /// As CMake or Meson writes it for a package: absolute paths, hardening and a file of dependencies.
    pub fn long(&mut self) -> Line {
        let root = format!("/build/packages/lib{}-{}.4.1", self.random.word(), self.random.below(20));
        let mut line = Line::new();
        for _ in 0..2 + self.random.below(5) {
            line.push(self.definition());
        }
        for _ in 0..3 + self.random.below(8) {
            line.push(format!("-I{root}/{}/include", self.folders()));
        }
        for _ in 0..self.random.below(4) {
            line.extend(["-isystem".into(), format!("{root}/third_party/{}/include", self.folders())]);
        }
        line.push(format!("-ffile-prefix-map={root}=."));
        line.extend(HARDENING.map(String::from));
        let count = 6 + self.random.below(12);
        line.extend(self.flags(count));

        let source = format!("{}/{}.c", self.folders(), self.random.word());
        let object = format!("{root}/obj/CMakeFiles/{}.dir/{source}.o", self.random.word());
        let (dependencies, source) = (format!("{object}.d"), format!("{root}/{source}"));
        line.extend(["-MD", "-MT", &object, "-MF", &dependencies, "-o", &object, "-c", &source].map(String::from));
        line
    }

    fn flags(&mut self, count: usize) -> Line {
        let mut flags = vec![self.random.pick(&LEVELS).to_string()];
        for (word, percent) in [("-g", 70), ("-Wall", 70), ("-Wextra", 40)] {
            flags.extend((self.random.below(100) < percent).then(|| word.to_owned()));
        }
        if !self.processors.is_empty() && self.random.below(4) == 0 {
            flags.push(self.random.pick(&self.processors).clone());
        }
        while flags.len() < count {
            let flag = match self.random.below(8) {
                0 => self.definition(),
                1 => self.random.pick(&HARDENING).to_string(),
                2..5 => self.random.pick(&USUAL).to_string(),
                _ => {
                    let family = self.random.pick(&self.switches);
                    self.random.pick(family).clone()
                }
            };
            if !flags.contains(&flag) {
                flags.push(flag);
            }
        }
        flags.truncate(count);
        flags
    }

    fn definition(&mut self) -> String {
        format!("-D{}_{}={}", self.random.word(), self.random.word(), self.random.below(64)).to_uppercase()
    }

    fn folders(&mut self) -> String {
        [(); 3].map(|()| self.random.word()).join("/")
    }
}
