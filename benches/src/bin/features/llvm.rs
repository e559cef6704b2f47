//! The names of LLVM 19's passes, the parameters of those in `default<O2>`, and that pipeline as `opt` prints it.

use options_core::passes::PassRegistry;
use options_core::{CompilerOptions, OptionValue};

pub const O2: &str = "\
    annotation2metadata,forceattrs,inferattrs,coro-early,function<eager-inv>(ee-instrument<>,lower-expect,simplifycf\
    g<bonus-inst-threshold=1;no-forward-switch-cond;no-switch-range-to-icmp;no-switch-to-lookup;keep-loops;no-hoist-\
    common-insts;no-sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>,sroa<modify\
    -cfg>,early-cse<>),openmp-opt,ipsccp,called-value-propagation,globalopt,function<eager-inv>(mem2reg,instcombine<\
    max-iterations=1;no-use-loop-info;no-verify-fixpoint>,simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;\
    switch-range-to-icmp;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-sink-common-insts;speculate-blocks;\
    simplify-cond-branch;no-speculate-unpredictables>),always-inline,require<globals-aa>,function(invalidate<aa>),re\
    quire<profile-summary>,cgscc(devirt<4>(inline,function-attrs<skip-non-recursive-function-attrs>,openmp-opt-cgscc\
    ,function<eager-inv;no-rerun>(sroa<modify-cfg>,early-cse<memssa>,speculative-execution<only-if-divergent-target>\
    ,jump-threading,correlated-propagation,simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to\
    -icmp;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-sink-common-insts;speculate-blocks;simplify-cond-b\
    ranch;no-speculate-unpredictables>,instcombine<max-iterations=1;no-use-loop-info;no-verify-fixpoint>,aggressive-\
    instcombine,libcalls-shrinkwrap,tailcallelim,simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-ra\
    nge-to-icmp;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-sink-common-insts;speculate-blocks;simplify-\
    cond-branch;no-speculate-unpredictables>,reassociate,constraint-elimination,loop-mssa(loop-instsimplify,loop-sim\
    plifycfg,licm<no-allowspeculation>,loop-rotate<header-duplication;no-prepare-for-lto>,licm<allowspeculation>,sim\
    ple-loop-unswitch<no-nontrivial;trivial>),simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range\
    -to-icmp;no-switch-to-lookup;keep-loops;no-hoist-common-insts;no-sink-common-insts;speculate-blocks;simplify-con\
    d-branch;no-speculate-unpredictables>,instcombine<max-iterations=1;no-use-loop-info;no-verify-fixpoint>,loop(loo\
    p-idiom,indvars,simple-loop-unswitch<no-nontrivial;trivial>,loop-deletion,loop-unroll-full),sroa<modify-cfg>,vec\
    tor-combine,mldst-motion<no-split-footer-bb>,gvn<>,sccp,bdce,instcombine<max-iterations=1;no-use-loop-info;no-ve\
    rify-fixpoint>,jump-threading,correlated-propagation,adce,memcpyopt,dse,move-auto-init,loop-mssa(licm<allowspecu\
    lation>),coro-elide,simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;no-switch-to-\
    lookup;keep-loops;hoist-common-insts;sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpred\
    ictables>,instcombine<max-iterations=1;no-use-loop-info;no-verify-fixpoint>),function-attrs,function(require<sho\
    uld-not-run-function-passes>),coro-split)),deadargelim,coro-cleanup,globalopt,globaldce,elim-avail-extern,rpo-fu\
    nction-attrs,recompute-globalsaa,function<eager-inv>(float2int,lower-constant-intrinsics,loop(loop-rotate<header\
    -duplication;no-prepare-for-lto>,loop-deletion),loop-distribute,inject-tli-mappings,loop-vectorize<no-interleave\
    -forced-only;no-vectorize-forced-only;>,infer-alignment,loop-load-elim,instcombine<max-iterations=1;no-use-loop-\
    info;no-verify-fixpoint>,simplifycfg<bonus-inst-threshold=1;forward-switch-cond;switch-range-to-icmp;switch-to-l\
    ookup;no-keep-loops;hoist-common-insts;sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpr\
    edictables>,slp-vectorizer,vector-combine,instcombine<max-iterations=1;no-use-loop-info;no-verify-fixpoint>,loop\
    -unroll<O2>,transform-warning,sroa<preserve-cfg>,infer-alignment,instcombine<max-iterations=1;no-use-loop-info;n\
    o-verify-fixpoint>,loop-mssa(licm<allowspeculation>),alignment-from-assumptions,loop-sink,instsimplify,div-rem-p\
    airs,tailcallelim,simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;no-switch-to-lo\
    okup;keep-loops;no-hoist-common-insts;no-sink-common-insts;speculate-blocks;simplify-cond-branch;speculate-unpre\
    dictables>),globaldce,constmerge,cg-profile,rel-lookup-table-converter,function(annotation-remarks)";

macro_rules! registry {
    (
        typed { $($typed:tt)* }
        passes { $($level:literal { $($pass:ident $(= $name:literal)?)* })* }
        analyses { $($analysis_level:literal { $($analysis:ident $(= $analysis_name:literal)?)* })* }
    ) => {
        #[derive(PassRegistry)]
        pub enum Pass {
            $($typed)*
            $($(#[pass(level = $level $(, name = $name)?)] $pass,)*)*
            $($(#[pass(analysis, level = $analysis_level $(, name = $analysis_name)?)] $analysis,)*)*
        }
    };
}

registry! {
  typed {
    #[pass(level = "module")] CgProfile(CgProfile),
    #[pass(level = "module")] Globaldce(Globaldce),
    #[pass(level = "module")] Ipsccp(Ipsccp),
    #[pass(level = "cgscc")] CoroSplit(CoroSplit),
    #[pass(level = "cgscc")] FunctionAttrs(FunctionAttrs),
    #[pass(level = "cgscc")] Inline(Inline),
    #[pass(level = "function")] EarlyCse(EarlyCse),
    #[pass(level = "function")] EeInstrument(EeInstrument),
    #[pass(level = "function")] Gvn(Gvn),
    #[pass(level = "function")] Instcombine(InstCombine),
    #[pass(level = "function")] LoopUnroll(LoopUnroll),
    #[pass(level = "function")] LoopVectorize(LoopVectorize),
    #[pass(level = "function")] MldstMotion(MldstMotion),
    #[pass(level = "function")] Simplifycfg(SimplifyCfg),
    #[pass(level = "function")] SpeculativeExecution(SpeculativeExecution),
    #[pass(level = "function")] Sroa(Sroa),
    #[pass(level = "loop", needs = "loop-mssa")] Licm(Licm),
    #[pass(level = "loop")] LoopRotate(LoopRotate),
    #[pass(level = "loop")] SimpleLoopUnswitch(Unswitch),
  }
  passes {
    "module" {
        AlwaysInline Annotation2metadata Attributor AttributorLight CalledValuePropagation CanonicalizeAliases
        CheckDebugify Constmerge CoroCleanup CoroEarly CrossDsoCfi Deadargelim Debugify Dfsan DotCallgraph DxilUpgrade
        ElimAvailExtern ExtractBlocks ExpandVariadics Forceattrs FunctionImport Globalopt Globalsplit
        HipstdparInterposeAlloc HipstdparSelectAcceleratorCode Hotcoldsplit Inferattrs InlinerMlAdvisorRelease
        InlinerWrapper InlinerWrapperNoMandatoryFirst InsertGcovProfiling Instrorderfile Instrprof CtxInstrLower
        InvalidateAll="invalidate<all>" Iroutliner JmcInstrumenter LowerEmutls LowerGlobalDtors LowerIfunc
        Lowertypetests PgoForceFunctionAttrs MemprofContextDisambiguation MemprofModule Mergefunc Metarenamer
        ModuleInline NameAnonGlobals NoOpModule Nsan ObjcArcApelim OpenmpOpt OpenmpOptPostlink PartialInliner
        PgoIcallProm PgoInstrGen PgoInstrUse PoisonChecking PreIselIntrinsicLowering Print PrintCallgraph
        PrintCallgraphSccs PrintIrSimilarity PrintLcg PrintLcgDot PrintMustBeExecutedContexts PrintProfileSummary
        PrintStackSafety PrintInlineAdvisor="print<inline-advisor>" PrintModuleDebuginfo="print<module-debuginfo>"
        PseudoProbe PseudoProbeUpdate RecomputeGlobalsaa RelLookupTableConverter RewriteStatepointsForGc
        RewriteSymbols RpoFunctionAttrs SampleProfile SancovModule SanmdModule SccOzModuleInliner
        ShadowStackGcLowering Strip StripDeadDebugInfo StripDeadPrototypes StripDebugDeclare StripNondebug
        StripNonlinetableDebuginfo SyntheticCountsPropagation TriggerCrashModule TriggerVerifierError TsanModule
        Verify ViewCallgraph Wholeprogramdevirt Asan GlobalMerge EmbedBitcode Hwasan Internalize LoopExtract
        MemprofUse Msan PrintStructuralHash="print<structural-hash>"
    }
    "cgscc" {
        Argpromotion AttributorCgscc AttributorLightCgscc InvalidateAllCgscc="invalidate<all>" NoOpCgscc
        OpenmpOptCgscc
    }
    "function" {
        AaEval Adce AddDiscriminators AggressiveInstcombine AlignmentFromAssumptions AnnotationRemarks AssumeBuilder
        AssumeSimplify AtomicExpand Bdce BoundsChecking BreakCritEdges CallbrPrepare CallsiteSplitting Chr
        Codegenprepare Consthoist ConstraintElimination CoroElide CorrelatedPropagation CountVisits Dce
        DeclareToAssign DfaJumpThreading DivRemPairs DotCfg DotCfgOnly DotDom DotDomOnly DotPostDom DotPostDomOnly Dse
        DwarfEhPrepare ExpandLargeDivRem ExpandLargeFpConvert ExpandMemcmp FixIrreducible FlattenCfg Float2int
        GcLowering GuardWidening GvnHoist GvnSink Helloworld IndirectbrExpand InferAddressSpaces InferAlignment
        InjectTliMappings Instcount Instnamer Instsimplify InterleavedAccess InterleavedLoadCombine
        InvalidateAllFunction="invalidate<all>" Irce JumpThreading JumpTableToSwitch Kcfi Lcssa LibcallsShrinkwrap
        Lint LoadStoreVectorizer LoopDataPrefetch LoopDistribute LoopFusion LoopLoadElim LoopSimplify LoopSink
        LoopVersioning LowerAllowCheck LowerAtomic LowerConstantIntrinsics LowerExpect LowerGuardIntrinsic LowerInvoke
        LowerSwitch LowerWidenableCondition MakeGuardsExplicit Mem2reg Memcpyopt Memprof Mergeicmps Mergereturn
        MoveAutoInit NaryReassociate Newgvn NoOpFunction ObjcArc ObjcArcContract ObjcArcExpand PaEval
        PartiallyInlineLibcalls PgoMemopOpt PlaceSafepoints PrintFunction="print" PrintAliasSets PrintCfgSccs
        PrintMemderefs PrintMustexecute PrintPredicateinfo PrintAccessInfo="print<access-info>"
        PrintAssumptions="print<assumptions>" PrintBlockFreq="print<block-freq>" PrintBranchProb="print<branch-prob>"
        PrintCostModel="print<cost-model>" PrintCycles="print<cycles>" PrintDa="print<da>"
        PrintDebugAta="print<debug-ata>" PrintDelinearization="print<delinearization>"
        PrintDemandedBits="print<demanded-bits>" PrintDomfrontier="print<domfrontier>" PrintDomtree="print<domtree>"
        PrintFuncProperties="print<func-properties>" PrintInlineCost="print<inline-cost>"
        PrintInlinerSizeEstimator="print<inliner-size-estimator>" PrintLazyValueInfo="print<lazy-value-info>"
        PrintLoops="print<loops>" PrintMemoryssaWalker="print<memoryssa-walker>" PrintPhiValues="print<phi-values>"
        PrintPostdomtree="print<postdomtree>" PrintRegions="print<regions>"
        PrintScalarEvolution="print<scalar-evolution>" PrintStackSafetyLocal="print<stack-safety-local>"
        PrintUniformity="print<uniformity>" Reassociate RedundantDbgInstElim Reg2mem SafeStack
        ScalarizeMaskedMemIntrin Scalarizer Sccp SelectOptimize SeparateConstOffsetFromGep Sink SjljEhPrepare
        SlpVectorizer Slsr StackProtector StripGcRelocates Structurizecfg Tailcallelim Tlshoist TransformWarning
        TriggerCrashFunction TriggerVerifierErrorFunction="trigger-verifier-error" Tsan Typepromotion UnifyLoopExits
        VectorCombine VerifyFunction="verify" VerifyDomtree="verify<domtree>" VerifyLoops="verify<loops>"
        VerifyMemoryssa="verify<memoryssa>" VerifyRegions="verify<regions>" VerifySafepointIr="verify<safepoint-ir>"
        VerifyScalarEvolution="verify<scalar-evolution>" ViewCfg ViewCfgOnly ViewDom ViewDomOnly ViewPostDom
        ViewPostDomOnly WasmEhPrepare Cfguard FunctionSimplification HardwareLoops LowerMatrixIntrinsics
        PrintMemoryssa="print<memoryssa>" PrintStackLifetime="print<stack-lifetime>" WinEhPrepare
    }
    "loop-nest" {
        LoopFlatten LoopInterchange LoopUnrollAndJam NoOpLoopnest
    }
    "loop" {
        CanonFreeze DotDdg GuardWideningLoop="guard-widening" Indvars InvalidateAllLoop="invalidate<all>"
        LoopBoundSplit LoopDeletion LoopIdiom LoopIdiomVectorize LoopInstsimplify LoopPredication LoopReduce
        LoopSimplifycfg LoopUnrollFull LoopVersioningLicm NoOpLoop PrintLoop="print" PrintDdg="print<ddg>"
        PrintIvUsers="print<iv-users>" PrintLoopCacheCost="print<loop-cache-cost>" PrintLoopnest="print<loopnest>"
        Lnicm
    }
    "machine-function" {
        DeadMiElimination FinalizeIsel Localstackalloc NoOpMachineFunction PhiNodeElimination
        PrintMachineFunction="print" PrintLiveIntervals="print<live-intervals>" PrintLiveVars="print<live-vars>"
        PrintMachineBlockFreq="print<machine-block-freq>" PrintMachineBranchProb="print<machine-branch-prob>"
        PrintMachineDomTree="print<machine-dom-tree>" PrintMachineLoops="print<machine-loops>"
        PrintMachinePostDomTree="print<machine-post-dom-tree>" PrintSlotIndexes="print<slot-indexes>"
        RequireAllMachineFunctionProperties TriggerVerifierErrorMachineFunction="trigger-verifier-error"
        TwoAddressInstruction VerifyMachineFunction="verify"
    }
  }
  analyses {
    "module" {
        Callgraph CollectorMetadata InlineAdvisor IrSimilarity Lcg ModuleSummary NoOpModuleModule="no-op-module"
        PassInstrumentation ProfileSummary StackSafety VerifyModule="verify" GlobalsAa
    }
    "cgscc" {
        NoOpCgsccCgscc="no-op-cgscc" FamProxy PassInstrumentationCgscc="pass-instrumentation"
    }
    "function" {
        Aa AccessInfo Assumptions BbSectionsProfileReader BlockFreq BranchProb Cycles Da DebugAta DemandedBits
        Domfrontier Domtree FuncProperties MachineFunctionInfo GcFunction InlinerSizeEstimator LazyValueInfo Loops
        Memdep Memoryssa NoOpFunctionFunction="no-op-function" OptRemarkEmit
        PassInstrumentationFunction="pass-instrumentation" PhiValues Postdomtree Regions ScalarEvolution
        ShouldNotRunFunctionPasses ShouldRunExtraVectorPasses SspLayout StackSafetyLocal TargetIr TargetLibInfo
        Uniformity VerifyFunctionFunction="verify" BasicAa ObjcArcAa ScevAa ScopedNoaliasAa Tbaa
    }
    "loop" {
        Ddg IvUsers NoOpLoopLoop="no-op-loop" PassInstrumentationLoop="pass-instrumentation"
        ShouldRunExtraSimpleLoopUnswitch
    }
    "machine-function" {
        LiveIntervals LiveVars MachineBlockFreq MachineBranchProb MachineDomTree MachineLoops MachineOptRemarkEmitter
        MachinePostDomTree PassInstrumentationMachineFunction="pass-instrumentation" SlotIndexes
    }
  }
}

#[derive(CompilerOptions)]
pub struct SimplifyCfg {
    #[option(default = 1, range = 0..)]
    bonus_inst_threshold: i32,
    forward_switch_cond: bool,
    switch_range_to_icmp: bool,
    switch_to_lookup: bool,
    #[option(default = true)]
    keep_loops: bool,
    hoist_common_insts: bool,
    sink_common_insts: bool,
    #[option(default = true)]
    speculate_blocks: bool,
    #[option(default = true)]
    simplify_cond_branch: bool,
    speculate_unpredictables: bool,
}

#[derive(CompilerOptions)]
pub struct LoopUnroll {
    partial: Option<bool>,
    peeling: Option<bool>,
    runtime: Option<bool>,
    upperbound: Option<bool>,
    profile_peeling: Option<bool>,
    full_unroll_max: Option<i32>,
    #[option(bare_word, default = OptLevel::O2)]
    level: OptLevel,
}

#[derive(OptionValue)]
#[options(rename_all = "verbatim")]
pub enum OptLevel {
    O0,
    O1,
    O2,
    O3,
}

#[derive(CompilerOptions)]
pub struct Gvn {
    pre: Option<bool>,
    load_pre: Option<bool>,
    split_backedge_load_pre: Option<bool>,
    memdep: Option<bool>,
}

#[derive(CompilerOptions)]
pub struct InstCombine {
    #[option(default = 1)]
    max_iterations: u32,
    use_loop_info: bool,
    #[option(default = true)]
    verify_fixpoint: bool,
}

#[derive(CompilerOptions)]
pub struct Sroa {
    #[option(bare_word, default = Cfg::ModifyCfg)]
    cfg: Cfg,
}

#[derive(OptionValue)]
pub enum Cfg {
    ModifyCfg,
    PreserveCfg,
}

#[derive(CompilerOptions)]
pub struct EarlyCse {
    #[option(omit_false)]
    memssa: bool,
}

#[derive(CompilerOptions)]
pub struct Licm {
    #[option(default = true)]
    allowspeculation: bool,
}

#[derive(CompilerOptions)]
pub struct Unswitch {
    nontrivial: bool,
    #[option(default = true)]
    trivial: bool,
}

#[derive(CompilerOptions)]
pub struct CgProfile {
    in_lto_post_link: bool,
}

#[derive(CompilerOptions)]
pub struct Globaldce {
    in_lto_post_link: bool,
}

#[derive(CompilerOptions)]
pub struct Ipsccp {
    func_spec: bool,
}

#[derive(CompilerOptions)]
pub struct CoroSplit {
    reuse_storage: bool,
}

#[derive(CompilerOptions)]
pub struct FunctionAttrs {
    skip_non_recursive_function_attrs: bool,
}

#[derive(CompilerOptions)]
pub struct Inline {
    only_mandatory: bool,
}

#[derive(CompilerOptions)]
pub struct EeInstrument {
    post_inline: bool,
}

#[derive(CompilerOptions)]
pub struct LoopVectorize {
    interleave_forced_only: bool,
    vectorize_forced_only: bool,
}

#[derive(CompilerOptions)]
pub struct MldstMotion {
    split_footer_bb: bool,
}

#[derive(CompilerOptions)]
pub struct SpeculativeExecution {
    only_if_divergent_target: bool,
}

#[derive(CompilerOptions)]
pub struct LoopRotate {
    header_duplication: bool,
    prepare_for_lto: bool,
}
