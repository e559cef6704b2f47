//! Checks pipelines against a listing of `opt --print-passes`.
