<abi-corpus version='2.1' soname='libpytensor.so'>
  <elf-function-symbols>
    <elf-symbol name='PT_AddGradientHook' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_Assign' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_Backward' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_BatchLevel' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_BeginDryRun' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_BeginRecording' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_BorrowTensorHandle' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_CallDLPackVersionedDeleter' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_ContextOptionsSetCounts' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_ContextOptionsSetMemoryLimit' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_CustomGradient' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_CustomTensorData' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_DeleteFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_DeleteMode' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_DeletePreparedOp' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_DeleteProfile' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_DeleteTape' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_DescribeFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_EndDryRun' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_EndRecording' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_EnterBatch' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_Execute' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_FunctionMetadata' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_FunctionsAgree' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_GetFunctionArgument' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_GetFunctionInfo' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_GetHandleData' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_GetMemoryStats' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_GetUserOp' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_Grad' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_GradientFunctionIsPrivate' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_GradientsFollow' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_HandleFromDLPackVersioned' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_HandleIsLive' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_HandleToDLPackVersioned' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_Index' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_InstructionSet' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_IsRecording' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_LeaveBatch' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_LoadFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_LoadFunctionFromMemory' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_NewMode' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_NewScheduledMode' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_NewSelectedRows' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_NewTape' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_NewTapePause' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_NewTensorHandle' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_NewVariable' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_NextSignature' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_NumThreads' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_OpGetAttr' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_OpSetAttrDouble' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_OpSetAttrFunctions' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_PrepareOp' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_PrepareUpdate' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_RegisterOp' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_RemoveGradientHook' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_ReplayFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_RunFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SaveFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SelectedRows' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SessionPrepare' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SessionResources' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SessionRun' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SetBlasPath' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SetBlockingHook' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SetGrad' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SetHandleData' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SetInterruptHook' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SetNumThreads' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SetStopGradient' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SetTensorHook' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_SetThreadMode' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_StartProfile' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_StatusCause' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_StatusHandle' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_StopProfile' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_TapeGradient' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_TapeGradientWithGraph' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_TapeSetOpen' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_TapeWatch' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_TensorHandleInfo' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_TensorHandleRead' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_TensorHandleSnapshot' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_TensorHandleSummary' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_TrimMemory' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_TryIf' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_TryLoop' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_UnmergedRows' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='PT_VariableValueHandle' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_AllocateHostTensor' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_AllocateHostTensor@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_AllocateHostTensor' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_CallDLManagedTensorDeleter' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_CallDLManagedTensorDeleter@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_CallDLManagedTensorDeleter' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerDeregisterCallback' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_CancellationManagerDeregisterCallback@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerDeregisterCallback' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerGetToken' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_CancellationManagerGetToken@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerGetToken' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerIsCancelled' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_CancellationManagerIsCancelled@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerIsCancelled' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerIsCancelling' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_CancellationManagerIsCancelling@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerIsCancelling' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerRegisterCallback' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_CancellationManagerRegisterCallback@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerRegisterCallback' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerStartCancel' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerStartCancel' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_CancellationManagerStartCancel@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerTryDeregisterCallback' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_CancellationManagerTryDeregisterCallback@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_CancellationManagerTryDeregisterCallback' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextAddFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextAddFunction' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextAddFunction@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextAddFunctionDef' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextAddFunctionDef' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextAddFunctionDef@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextAsyncWait' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextAsyncWait@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextAsyncWait' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextCheckAlive' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextCheckAlive@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextCheckAlive' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextClearCaches' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextClearCaches' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextClearCaches@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextDisableGraphCollection' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextDisableGraphCollection' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextDisableGraphCollection@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextDisableRunMetadata' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextDisableRunMetadata' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextDisableRunMetadata@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextEnableGraphCollection' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextEnableGraphCollection@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextEnableGraphCollection' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextEnableRunMetadata' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextEnableRunMetadata@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextEnableRunMetadata' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextEndStep' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextEndStep@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextEndStep' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextExportRunMetadata' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextExportRunMetadata' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextExportRunMetadata@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextGetDevicePlacementPolicy' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextGetDevicePlacementPolicy@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextGetDevicePlacementPolicy' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextGetExecutorForThread' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextGetExecutorForThread@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextGetExecutorForThread' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextGetFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextGetFunction' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextGetFunction@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextGetFunctionDef' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextGetFunctionDef' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextGetFunctionDef@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextGetGraphDebugInfo' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextGetGraphDebugInfo@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextGetGraphDebugInfo' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextHasFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextHasFunction' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextHasFunction@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextListDevices' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextListDevices' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextListDevices@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextOptionsSetAsync' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextOptionsSetAsync@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextOptionsSetAsync' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextOptionsSetConfig' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextOptionsSetConfig' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextOptionsSetConfig@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextOptionsSetDevicePlacementPolicy' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextOptionsSetDevicePlacementPolicy@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextOptionsSetDevicePlacementPolicy' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextOptionsSetTfrt' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextOptionsSetTfrt@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextOptionsSetTfrt' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextRemoveFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextRemoveFunction' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextRemoveFunction@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetExecutorForThread' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetExecutorForThread' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextSetExecutorForThread@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetJitCompileRewrite' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextSetJitCompileRewrite@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetJitCompileRewrite' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetLogDevicePlacement' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextSetLogDevicePlacement@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetLogDevicePlacement' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetRunEagerOpAsFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextSetRunEagerOpAsFunction@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetRunEagerOpAsFunction' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetServerDef' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextSetServerDef@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetServerDef' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetServerDefWithTimeout' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetServerDefWithTimeout' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextSetServerDefWithTimeout@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetServerDefWithTimeoutAndRetries' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetServerDefWithTimeoutAndRetries' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextSetServerDefWithTimeoutAndRetries@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetSoftDevicePlacement' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetSoftDevicePlacement' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextSetSoftDevicePlacement@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetThreadLocalDevicePlacementPolicy' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextSetThreadLocalDevicePlacementPolicy@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextSetThreadLocalDevicePlacementPolicy' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextStartStep' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextStartStep' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextStartStep@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_ContextUpdateServerDef' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextUpdateServerDef@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ContextUpdateServerDef' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextUpdateServerDefWithTimeout' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ContextUpdateServerDefWithTimeout' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ContextUpdateServerDefWithTimeout@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_CreatePackedTensorHandle' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_CreatePackedTensorHandle@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_CreatePackedTensorHandle' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteCancellationManager' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteCancellationManager' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_DeleteCancellationManager@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteConfigKeyValue' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteConfigKeyValue' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_DeleteConfigKeyValue@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteContext' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_DeleteContext@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteContext' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteContextOptions' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_DeleteContextOptions@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteContextOptions' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteExecutor' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteExecutor' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_DeleteExecutor@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteOp' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteOp' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_DeleteOp@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteTensorDebugInfo' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteTensorDebugInfo' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_DeleteTensorDebugInfo@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteTensorHandle' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_DeleteTensorHandle' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_DeleteTensorHandle@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_Execute' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_Execute@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_Execute' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ExecutorClearError' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ExecutorClearError@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ExecutorClearError' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ExecutorIsAsync' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ExecutorIsAsync@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ExecutorIsAsync' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ExecutorWaitForAllPendingNodes' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ExecutorWaitForAllPendingNodes@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_ExecutorWaitForAllPendingNodes' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_GetConfigKeyValue' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_GetConfigKeyValue' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_GetConfigKeyValue@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_GetContextId' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_GetContextId@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_GetContextId' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_GetDLDevice' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_GetDLDevice@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_GetDLDevice' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_GetExecutedOpNames' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_GetExecutedOpNames' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_GetExecutedOpNames@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_GetTaskStates' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_GetTaskStates' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_GetTaskStates@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_HandleFromDLPack' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_HandleFromDLPack' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_HandleFromDLPack@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_HandleToDLPack' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_HandleToDLPack@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_HandleToDLPack' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_HostAddressSpace' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_HostAddressSpace@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_HostAddressSpace' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_InitializeLocalOnlyContext' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_InitializeLocalOnlyContext' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_InitializeLocalOnlyContext@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_InsertConfigKeyValue' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_InsertConfigKeyValue' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_InsertConfigKeyValue@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_IsCustomDevice' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_IsCustomDevice@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_IsCustomDevice' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringBoolGaugeCellSet' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringBoolGaugeCellSet@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringBoolGaugeCellSet' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringBoolGaugeCellValue' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringBoolGaugeCellValue@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringBoolGaugeCellValue' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringCounterCellIncrementBy' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringCounterCellIncrementBy@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringCounterCellIncrementBy' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringCounterCellValue' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringCounterCellValue@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringCounterCellValue' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteBoolGauge0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteBoolGauge0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteBoolGauge0@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteBoolGauge1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteBoolGauge1@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteBoolGauge1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteBoolGauge2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteBoolGauge2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteBoolGauge2@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteBuckets' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteBuckets' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteBuckets@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteCounter0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteCounter0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteCounter0@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteCounter1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteCounter1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteCounter1@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteCounter2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteCounter2@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteCounter2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteIntGauge0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteIntGauge0@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteIntGauge0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteIntGauge1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteIntGauge1@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteIntGauge1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteIntGauge2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteIntGauge2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteIntGauge2@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteSampler0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteSampler0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteSampler0@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteSampler1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteSampler1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteSampler1@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteSampler2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteSampler2@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteSampler2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteStringGauge0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteStringGauge0@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteStringGauge0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteStringGauge1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteStringGauge1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteStringGauge1@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteStringGauge2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteStringGauge2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteStringGauge2@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteStringGauge3' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteStringGauge3@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteStringGauge3' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteStringGauge4' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringDeleteStringGauge4' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringDeleteStringGauge4@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellBoolGauge0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellBoolGauge0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellBoolGauge0@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellBoolGauge1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellBoolGauge1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellBoolGauge1@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellBoolGauge2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellBoolGauge2@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellBoolGauge2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellCounter0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellCounter0@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellCounter0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellCounter1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellCounter1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellCounter1@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellCounter2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellCounter2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellCounter2@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellIntGauge0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellIntGauge0@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellIntGauge0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellIntGauge1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellIntGauge1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellIntGauge1@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellIntGauge2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellIntGauge2@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellIntGauge2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellSampler0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellSampler0@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellSampler0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellSampler1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellSampler1@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellSampler1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellSampler2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellSampler2@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellSampler2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellStringGauge0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellStringGauge0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellStringGauge0@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellStringGauge1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellStringGauge1@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellStringGauge1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellStringGauge2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellStringGauge2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellStringGauge2@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellStringGauge3' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellStringGauge3' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellStringGauge3@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellStringGauge4' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringGetCellStringGauge4' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringGetCellStringGauge4@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringIntGaugeCellSet' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringIntGaugeCellSet' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringIntGaugeCellSet@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringIntGaugeCellValue' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringIntGaugeCellValue@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringIntGaugeCellValue' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewBoolGauge0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewBoolGauge0@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewBoolGauge0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewBoolGauge1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewBoolGauge1@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewBoolGauge1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewBoolGauge2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewBoolGauge2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewBoolGauge2@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewCounter0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewCounter0@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewCounter0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewCounter1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewCounter1@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewCounter1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewCounter2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewCounter2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewCounter2@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewExponentialBuckets' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewExponentialBuckets@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewExponentialBuckets' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewIntGauge0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewIntGauge0@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewIntGauge0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewIntGauge1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewIntGauge1@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewIntGauge1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewIntGauge2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewIntGauge2@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewIntGauge2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewSampler0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewSampler0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewSampler0@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewSampler1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewSampler1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewSampler1@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewSampler2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewSampler2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewSampler2@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewStringGauge0' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewStringGauge0' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewStringGauge0@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewStringGauge1' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewStringGauge1@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewStringGauge1' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewStringGauge2' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewStringGauge2' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewStringGauge2@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewStringGauge3' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewStringGauge3' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewStringGauge3@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewStringGauge4' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringNewStringGauge4' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringNewStringGauge4@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringSamplerCellAdd' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringSamplerCellAdd@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringSamplerCellAdd' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringSamplerCellValue' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringSamplerCellValue@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringSamplerCellValue' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringStringGaugeCellSet' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringStringGaugeCellSet@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringStringGaugeCellSet' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringStringGaugeCellValue' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_MonitoringStringGaugeCellValue' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_MonitoringStringGaugeCellValue@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_NewCancellationManager' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_NewCancellationManager' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_NewCancellationManager@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_NewContext' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_NewContext' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_NewContext@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_NewContextOptions' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_NewContextOptions' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_NewContextOptions@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_NewCustomDeviceTensorHandle' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_NewCustomDeviceTensorHandle@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_NewCustomDeviceTensorHandle' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_NewExecutor' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_NewExecutor' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_NewExecutor@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_NewOp' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_NewOp@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_NewOp' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_NewTensorHandle' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_NewTensorHandle@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_NewTensorHandle' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_NewTensorHandleFromDeviceMemory' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_NewTensorHandleFromDeviceMemory' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_NewTensorHandleFromDeviceMemory@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_NewTensorHandleFromTensor' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_NewTensorHandleFromTensor' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_NewTensorHandleFromTensor@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpAddAttrs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpAddAttrs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpAddAttrs@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpAddInput' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpAddInput' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpAddInput@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpAddInputList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpAddInputList@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpAddInputList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpAttrsSerialize' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpAttrsSerialize' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpAttrsSerialize@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetAttrType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpGetAttrType@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetAttrType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetAttrs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpGetAttrs@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetAttrs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetContext' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpGetContext@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetContext' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetDevice' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetDevice' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpGetDevice@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetFlatInput' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpGetFlatInput@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetFlatInput' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetFlatInputCount' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpGetFlatInputCount@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetFlatInputCount' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetInputLength' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetInputLength' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpGetInputLength@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetName' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpGetName@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetName' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetOutputLength' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpGetOutputLength' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpGetOutputLength@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpNameGetAttrType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpNameGetAttrType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpNameGetAttrType@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpReset' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpReset' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpReset@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrBool' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrBool@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrBool' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrBoolList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrBoolList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrBoolList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrFloat' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrFloat@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrFloat' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrFloatList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrFloatList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrFloatList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrFunction@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrFunction' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrFunctionList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrFunctionList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrFunctionList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrFunctionName' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrFunctionName' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrFunctionName@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrInt' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrInt' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrInt@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrIntList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrIntList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrIntList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrShape' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrShape' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrShape@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrShapeList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrShapeList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrShapeList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrString' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrString' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrString@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrStringList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrStringList@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrStringList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrTensor' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrTensor@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrTensor' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrType@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrTypeList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrTypeList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrTypeList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrValueProto' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetAttrValueProto' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetAttrValueProto@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetCancellationManager' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetCancellationManager' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetCancellationManager@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetDevice' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_OpSetDevice' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_OpSetDevice@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_RegisterCustomDevice' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_RegisterCustomDevice@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_RegisterCustomDevice' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ReportErrorToCluster' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_ReportErrorToCluster' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_ReportErrorToCluster@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_SetLogicalCpuDevices' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_SetLogicalCpuDevices@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_SetLogicalCpuDevices' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorDebugInfoOnDeviceDim' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorDebugInfoOnDeviceDim@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_TensorDebugInfoOnDeviceDim' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorDebugInfoOnDeviceNumDims' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorDebugInfoOnDeviceNumDims@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_TensorDebugInfoOnDeviceNumDims' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleBackingDeviceName' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleBackingDeviceName' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleBackingDeviceName@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleCopySharingTensor' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleCopySharingTensor' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleCopySharingTensor@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleCopyToDevice' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleCopyToDevice' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleCopyToDevice@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDataType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDataType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleDataType@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDeviceID' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDeviceID' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleDeviceID@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDeviceMemorySize' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDeviceMemorySize' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleDeviceMemorySize@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDeviceName' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleDeviceName@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDeviceName' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDevicePointer' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDevicePointer' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleDevicePointer@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDeviceType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleDeviceType@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDeviceType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDim' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleDim' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleDim@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleGetStatus' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleGetStatus@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleGetStatus' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleNumDims' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleNumDims@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleNumDims' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleNumElements' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleNumElements@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleNumElements' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleResolve' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleResolve@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleResolve' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleTensorDebugInfo' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_TensorHandleTensorDebugInfo@tensorflow' is-defined='yes'/>
    <elf-symbol name='TFE_TensorHandleTensorDebugInfo' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_WaitAtBarrier' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TFE_WaitAtBarrier' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TFE_WaitAtBarrier@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_AbortWhile' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_AbortWhile' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_AbortWhile@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_AddControlInput' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_AddControlInput@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_AddControlInput' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_AddGradients' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_AddGradients' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_AddGradients@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_AddGradientsWithPrefix' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_AddGradientsWithPrefix@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_AddGradientsWithPrefix' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_AddInput' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_AddInput@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_AddInput' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_AddInputList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_AddInputList@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_AddInputList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_AddOperationControlInput' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_AddOperationControlInput' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_AddOperationControlInput@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_AddWhileInputHack' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_AddWhileInputHack' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_AddWhileInputHack@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_AllocateTensor' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_AllocateTensor' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_AllocateTensor@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_ApiDefMapGet' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ApiDefMapGet@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ApiDefMapGet' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ApiDefMapPut' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ApiDefMapPut@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ApiDefMapPut' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ClearAttr' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ClearAttr' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ClearAttr@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_CloseDeprecatedSession' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_CloseDeprecatedSession@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_CloseDeprecatedSession' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_CloseSession' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_CloseSession@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_CloseSession' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ColocateWith' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ColocateWith@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ColocateWith' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DataTypeSize' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DataTypeSize' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DataTypeSize@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeleteApiDefMap' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteApiDefMap@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_DeleteApiDefMap' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteBuffer' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteBuffer@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_DeleteBuffer' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteDeprecatedSession' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteDeprecatedSession' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteDeprecatedSession@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeleteDeviceList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteDeviceList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteDeviceList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeleteFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteFunction' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteFunction@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeleteGraph' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteGraph' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteGraph@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeleteImportGraphDefOptions' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteImportGraphDefOptions@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_DeleteImportGraphDefOptions' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteImportGraphDefResults' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteImportGraphDefResults@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_DeleteImportGraphDefResults' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteLibraryHandle' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteLibraryHandle' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteLibraryHandle@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeletePRunHandle' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeletePRunHandle' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeletePRunHandle@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeleteServer' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteServer@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_DeleteServer' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteSession' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteSession' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteSession@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeleteSessionOptions' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteSessionOptions' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteSessionOptions@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeleteStatus' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteStatus@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_DeleteStatus' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeleteTensor' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeleteTensor@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_DeleteTensor' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeprecatedSessionListDevices' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeprecatedSessionListDevices' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeprecatedSessionListDevices@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeviceListCount' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeviceListCount@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_DeviceListCount' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeviceListIncarnation' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeviceListIncarnation' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeviceListIncarnation@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeviceListMemoryBytes' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeviceListMemoryBytes' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeviceListMemoryBytes@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeviceListName' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeviceListName' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeviceListName@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_DeviceListType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_DeviceListType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_DeviceListType@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_Dim' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_Dim' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_Dim@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_ExtendGraph' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ExtendGraph@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ExtendGraph' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ExtendSession' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ExtendSession' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ExtendSession@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_FinishOperation' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_FinishOperation' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_FinishOperation@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_FinishOperationLocked' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_FinishOperationLocked' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_FinishOperationLocked@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_FinishWhile' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_FinishWhile@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_FinishWhile' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ForEachPayload' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ForEachPayload@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ForEachPayload' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_FunctionGetAttrValueProto' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_FunctionGetAttrValueProto' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_FunctionGetAttrValueProto@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_FunctionImportFunctionDef' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_FunctionImportFunctionDef@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_FunctionImportFunctionDef' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_FunctionName' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_FunctionName@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_FunctionName' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_FunctionSetAttrValueProto' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_FunctionSetAttrValueProto@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_FunctionSetAttrValueProto' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_FunctionToFunctionDef' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_FunctionToFunctionDef' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_FunctionToFunctionDef@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GetAllOpList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GetAllOpList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GetAllOpList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GetAllRegisteredKernels' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GetAllRegisteredKernels' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GetAllRegisteredKernels@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GetBuffer' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GetBuffer' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GetBuffer@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GetCode' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GetCode@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_GetCode' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GetHandleShapeAndType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GetHandleShapeAndType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GetHandleShapeAndType@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GetOpList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GetOpList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GetOpList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GetRegisteredKernelsForOp' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GetRegisteredKernelsForOp' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GetRegisteredKernelsForOp@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GraphCopyFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphCopyFunction@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_GraphCopyFunction' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphGetFunctions' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphGetFunctions' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphGetFunctions@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GraphGetOpDef' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphGetOpDef@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_GraphGetOpDef' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphGetTensorNumDims' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphGetTensorNumDims' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphGetTensorNumDims@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GraphGetTensorShape' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphGetTensorShape@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_GraphGetTensorShape' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphImportGraphDef' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphImportGraphDef@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_GraphImportGraphDef' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphImportGraphDefWithResults' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphImportGraphDefWithResults' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphImportGraphDefWithResults@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GraphImportGraphDefWithResultsNoSerialization' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphImportGraphDefWithResultsNoSerialization' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphImportGraphDefWithResultsNoSerialization@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GraphImportGraphDefWithReturnOutputs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphImportGraphDefWithReturnOutputs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphImportGraphDefWithReturnOutputs@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GraphNextOperation' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphNextOperation' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphNextOperation@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GraphNumFunctions' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphNumFunctions' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphNumFunctions@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GraphOperationByName' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphOperationByName' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphOperationByName@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GraphSetTensorShape' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphSetTensorShape' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphSetTensorShape@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GraphToFunction' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphToFunction@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_GraphToFunction' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphToFunctionWithControlOutputs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphToFunctionWithControlOutputs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphToFunctionWithControlOutputs@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GraphToGraphDef' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_GraphToGraphDef' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphToGraphDef@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_GraphVersions' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_GraphVersions@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_GraphVersions' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsAddControlDependency' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefOptionsAddControlDependency@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsAddControlDependency' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsAddInputMapping' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsAddInputMapping' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefOptionsAddInputMapping@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsAddReturnOperation' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefOptionsAddReturnOperation@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsAddReturnOperation' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsAddReturnOutput' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefOptionsAddReturnOutput@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsAddReturnOutput' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsNumReturnOperations' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsNumReturnOperations' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefOptionsNumReturnOperations@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsNumReturnOutputs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefOptionsNumReturnOutputs@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsNumReturnOutputs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsRemapControlDependency' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsRemapControlDependency' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefOptionsRemapControlDependency@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsSetDefaultDevice' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsSetDefaultDevice' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefOptionsSetDefaultDevice@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsSetPrefix' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefOptionsSetPrefix@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsSetPrefix' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsSetUniquifyNames' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsSetUniquifyNames' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefOptionsSetUniquifyNames@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsSetUniquifyPrefix' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefOptionsSetUniquifyPrefix' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefOptionsSetUniquifyPrefix@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefResultsMissingUnusedInputMappings' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefResultsMissingUnusedInputMappings' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefResultsMissingUnusedInputMappings@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefResultsReturnOperations' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefResultsReturnOperations@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefResultsReturnOperations' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefResultsReturnOutputs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ImportGraphDefResultsReturnOutputs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ImportGraphDefResultsReturnOutputs@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_LoadLibrary' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_LoadLibrary' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_LoadLibrary@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_LoadSessionFromSavedModel' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_LoadSessionFromSavedModel' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_LoadSessionFromSavedModel@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_Message' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_Message' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_Message@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_NewApiDefMap' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewApiDefMap' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewApiDefMap@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_NewBuffer' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewBuffer@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_NewBuffer' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewBufferFromString' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewBufferFromString' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewBufferFromString@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_NewDeprecatedSession' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewDeprecatedSession' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewDeprecatedSession@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_NewGraph' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewGraph@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_NewGraph' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewImportGraphDefOptions' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewImportGraphDefOptions@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_NewImportGraphDefOptions' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewOperation' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewOperation@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_NewOperation' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewOperationLocked' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewOperationLocked' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewOperationLocked@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_NewServer' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewServer' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewServer@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_NewSession' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewSession@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_NewSession' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewSessionOptions' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewSessionOptions@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_NewSessionOptions' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewStatus' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewStatus@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_NewStatus' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewTensor' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewTensor@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_NewTensor' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NewWhile' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NewWhile@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_NewWhile' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_NumDims' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_NumDims@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_NumDims' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationAllInputs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationAllInputs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationAllInputs@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationDevice' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationDevice' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationDevice@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrBool' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrBool@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrBool' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrBoolList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrBoolList@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrBoolList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrFloat' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrFloat' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrFloat@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrFloatList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrFloatList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrFloatList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrInt' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrInt' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrInt@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrIntList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrIntList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrIntList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrMetadata' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrMetadata' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrMetadata@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrName' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrName' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrName@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrNameLength' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrNameLength@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrNameLength' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrShape' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrShape@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrShape' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrShapeList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrShapeList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrShapeList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrString' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrString@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrString' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrStringList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrStringList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrStringList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrTensor' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrTensor' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrTensor@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrTensorList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrTensorList@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrTensorList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrTensorShapeProto' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrTensorShapeProto' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrTensorShapeProto@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrTensorShapeProtoList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrTensorShapeProtoList@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrTensorShapeProtoList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrType@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrTypeList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrTypeList@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrTypeList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrValueProto' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetAttrValueProto@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetAttrValueProto' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetControlInputs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetControlInputs@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetControlInputs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetControlOutputs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetControlOutputs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetControlOutputs@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetNumAttrs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationGetNumAttrs@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationGetNumAttrs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationInput' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationInput' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationInput@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationInputListLength' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationInputListLength' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationInputListLength@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationInputType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationInputType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationInputType@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationName' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationName' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationName@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationNumControlInputs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationNumControlInputs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationNumControlInputs@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationNumControlOutputs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationNumControlOutputs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationNumControlOutputs@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationNumInputs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationNumInputs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationNumInputs@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationNumOutputs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationNumOutputs@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationNumOutputs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationOpType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationOpType@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationOpType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationOutputConsumers' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationOutputConsumers@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationOutputConsumers' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationOutputListLength' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationOutputListLength@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationOutputListLength' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationOutputNumConsumers' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationOutputNumConsumers' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationOutputNumConsumers@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_OperationOutputType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationOutputType@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_OperationOutputType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationToNodeDef' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_OperationToNodeDef' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_OperationToNodeDef@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_PRun' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_PRun' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_PRun@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_PRunSetup' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_PRunSetup' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_PRunSetup@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_RegisterFilesystemPlugin' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_RegisterFilesystemPlugin' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_RegisterFilesystemPlugin@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_RegisterLogListener' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_RegisterLogListener@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_RegisterLogListener' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_RemoveAllControlInputs' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_RemoveAllControlInputs' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_RemoveAllControlInputs@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_Reset' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_Reset' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_Reset@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_Run' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_Run@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_Run' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ServerJoin' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ServerJoin@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ServerJoin' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ServerStart' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ServerStart@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ServerStart' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ServerStop' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ServerStop@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_ServerStop' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ServerTarget' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_ServerTarget' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_ServerTarget@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SessionListDevices' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SessionListDevices' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SessionListDevices@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SessionPRun' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SessionPRun' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SessionPRun@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SessionPRunSetup' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SessionPRunSetup' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SessionPRunSetup@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SessionRun' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SessionRun' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SessionRun@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetAttr' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttr@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetAttr' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrBool' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrBool' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrBool@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrBoolList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrBoolList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrBoolList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrFloat' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrFloat@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrFloat' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrFloatList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrFloatList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrFloatList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrFuncName' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrFuncName' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrFuncName@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrInt' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrInt@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrInt' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrIntList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrIntList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrIntList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrPlaceholder' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrPlaceholder@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrPlaceholder' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrShape' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrShape@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrShape' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrShapeList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrShapeList@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrShapeList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrString' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrString@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrString' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrStringList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrStringList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrStringList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrTensor' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrTensor@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrTensor' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrTensorList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrTensorList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrTensorList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrTensorShapeProto' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrTensorShapeProto' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrTensorShapeProto@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrTensorShapeProtoList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrTensorShapeProtoList@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrTensorShapeProtoList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrType@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrTypeList' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrTypeList' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrTypeList@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrValueProto' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetAttrValueProto@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetAttrValueProto' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetConfig' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetConfig' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetConfig@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetDevice' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetDevice' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetDevice@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetFullType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetFullType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetFullType@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetHandleShapeAndType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetHandleShapeAndType@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetHandleShapeAndType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetPayload' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetPayload@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetPayload' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetRequestedDevice' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetRequestedDevice' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetRequestedDevice@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetRequireShapeInferenceFns' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetRequireShapeInferenceFns@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetRequireShapeInferenceFns' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetShape' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetShape' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetShape@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_SetStatus' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetStatus@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetStatus' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetStatusFromIOError' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetStatusFromIOError@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_SetStatusFromIOError' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetTarget' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_SetTarget' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_SetTarget@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_StringAssignView' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_StringAssignView@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_StringAssignView' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_StringCopy' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_StringCopy' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_StringCopy@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_StringDealloc' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_StringDealloc@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_StringDealloc' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_StringGetCapacity' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_StringGetCapacity@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_StringGetCapacity' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_StringGetDataPointer' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_StringGetDataPointer@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_StringGetDataPointer' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_StringGetSize' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_StringGetSize@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_StringGetSize' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_StringGetType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_StringGetType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_StringGetType@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_StringInit' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_StringInit' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_StringInit@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_TensorBitcastFrom' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_TensorBitcastFrom' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_TensorBitcastFrom@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_TensorByteSize' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_TensorByteSize@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_TensorByteSize' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_TensorData' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_TensorData' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_TensorData@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_TensorDefaultAlignment' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_TensorDefaultAlignment' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_TensorDefaultAlignment@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_TensorElementCount' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_TensorElementCount@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_TensorElementCount' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_TensorFromProto' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_TensorFromProto' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_TensorFromProto@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_TensorIsAligned' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_TensorIsAligned' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_TensorIsAligned@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_TensorMaybeMove' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_TensorMaybeMove@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_TensorMaybeMove' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_TensorType' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_TensorType' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_TensorType@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_TryEvaluateConstant' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_TryEvaluateConstant' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_TryEvaluateConstant@@VERS_1.0' is-defined='yes'/>
    <elf-symbol name='TF_UpdateEdge' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_UpdateEdge@tensorflow' is-defined='yes'/>
    <elf-symbol name='TF_UpdateEdge' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_Version' version='VERS_1.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='TF_Version' version='tensorflow' is-default-version='no' type='func-type' binding='global-binding' visibility='default-visibility' alias='TF_Version@@VERS_1.0' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='diagnostics.c' language='LANG_C11'>
    <enum-decl name='PT_EventKind' id='58edf3c9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_EVENT_OP' value='0'/>
      <enumerator name='PT_EVENT_QUEUEING' value='1'/>
      <enumerator name='PT_EVENT_KERNEL' value='2'/>
    </enum-decl>
    <class-decl name='PT_ProfileEvent' size-in-bits='384' is-struct='yes' visibility='default' id='1d3642dd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='bef8aced' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='thread' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='op' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='device' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='start_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='duration_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='PT_EventKind' type-id='58edf3c9' id='bef8aced'/>
    <typedef-decl name='PT_Profile' type-id='895b63df' id='8cb24976'/>
    <typedef-decl name='PT_ProfileEvent' type-id='1d3642dd' id='38a6cdc2'/>
    <pointer-type-def type-id='8cb24976' size-in-bits='64' id='562043e7'/>
    <qualified-type-def type-id='38a6cdc2' const='yes' id='3bfce392'/>
    <pointer-type-def type-id='3bfce392' size-in-bits='64' id='271a7aa8'/>
    <qualified-type-def type-id='b856f779' const='yes' id='e56f8649'/>
    <pointer-type-def type-id='e56f8649' size-in-bits='64' id='91908dd9'/>
    <pointer-type-def type-id='6012962f' size-in-bits='64' id='fec7d11b'/>
    <class-decl name='PT_Profile' is-struct='yes' visibility='default' is-declaration-only='yes' id='895b63df'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa6496c'/>
    <function-decl name='PT_StartProfile' mangled-name='PT_StartProfile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_StartProfile@@VERS_1.0'>
      <parameter type-id='d1b9f438'/>
      <return type-id='562043e7'/>
    </function-decl>
    <function-decl name='PT_StopProfile' mangled-name='PT_StopProfile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_StopProfile@@VERS_1.0'>
      <parameter type-id='562043e7'/>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='271a7aa8'/>
    </function-decl>
    <function-decl name='PT_DeleteProfile' mangled-name='PT_DeleteProfile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_DeleteProfile@@VERS_1.0'>
      <parameter type-id='562043e7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_SetTensorHook' mangled-name='PT_SetTensorHook' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SetTensorHook@@VERS_1.0'>
      <parameter type-id='fec7d11b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_StatusHandle' mangled-name='PT_StatusHandle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_StatusHandle@@VERS_1.0'>
      <parameter type-id='91908dd9'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-type size-in-bits='64' id='6012962f'>
      <parameter type-id='0dda6b0a'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='process.c' language='LANG_C11'>
    <enum-decl name='PT_Cause' id='242ae88c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_CAUSE_NONE' value='0'/>
      <enumerator name='PT_CAUSE_CLOSED' value='1'/>
      <enumerator name='PT_CAUSE_DTYPE' value='2'/>
      <enumerator name='PT_CAUSE_INDEX' value='3'/>
      <enumerator name='PT_CAUSE_OVERFLOW' value='4'/>
      <enumerator name='PT_CAUSE_ZERO_DIVISION' value='5'/>
      <enumerator name='PT_CAUSE_AXIS' value='6'/>
      <enumerator name='PT_CAUSE_TRACKED_WRITE' value='7'/>
      <enumerator name='PT_CAUSE_LINALG' value='8'/>
    </enum-decl>
    <class-decl name='PT_MemoryStats' size-in-bits='256' is-struct='yes' visibility='default' id='d7259384'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='live_handles' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='live_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cached_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='peak_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='PT_Cause' type-id='242ae88c' id='d683c458'/>
    <typedef-decl name='PT_MemoryStats' type-id='d7259384' id='09ef3d2d'/>
    <pointer-type-def type-id='09ef3d2d' size-in-bits='64' id='2c42a9d2'/>
    <pointer-type-def type-id='b9c9a5c0' size-in-bits='64' id='32246342'/>
    <pointer-type-def type-id='ee076206' size-in-bits='64' id='953b12f8'/>
    <function-decl name='PT_StatusCause' mangled-name='PT_StatusCause' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_StatusCause@@VERS_1.0'>
      <parameter type-id='91908dd9'/>
      <return type-id='d683c458'/>
    </function-decl>
    <function-decl name='PT_HandleIsLive' mangled-name='PT_HandleIsLive' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_HandleIsLive@@VERS_1.0'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='PT_GetMemoryStats' mangled-name='PT_GetMemoryStats' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_GetMemoryStats@@VERS_1.0'>
      <parameter type-id='2c42a9d2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_TrimMemory' mangled-name='PT_TrimMemory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_TrimMemory@@VERS_1.0'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_SetNumThreads' mangled-name='PT_SetNumThreads' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SetNumThreads@@VERS_1.0'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_NumThreads' mangled-name='PT_NumThreads' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_NumThreads@@VERS_1.0'>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='PT_InstructionSet' mangled-name='PT_InstructionSet' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_InstructionSet@@VERS_1.0'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='PT_SetBlasPath' mangled-name='PT_SetBlasPath' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SetBlasPath@@VERS_1.0'>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_SetBlockingHook' mangled-name='PT_SetBlockingHook' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SetBlockingHook@@VERS_1.0'>
      <parameter type-id='953b12f8'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_SetInterruptHook' mangled-name='PT_SetInterruptHook' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SetInterruptHook@@VERS_1.0'>
      <parameter type-id='32246342'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='ee076206'>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b9c9a5c0'>
      <return type-id='c894953d'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='edits.c' language='LANG_C11'>
    <class-decl name='TF_Input' size-in-bits='128' is-struct='yes' visibility='default' id='de2aafdc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='oper' type-id='66318de9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='TF_Input' type-id='de2aafdc' id='adba6bfd'/>
    <class-decl name='TF_Graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='6454a12c'/>
    <class-decl name='TF_Operation' is-struct='yes' visibility='default' is-declaration-only='yes' id='25b23831'/>
    <function-decl name='TF_UpdateEdge' mangled-name='TF_UpdateEdge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_UpdateEdge@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='952d1aa2'/>
      <parameter type-id='adba6bfd'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_AddWhileInputHack' mangled-name='TF_AddWhileInputHack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_AddWhileInputHack@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='952d1aa2'/>
      <parameter type-id='66318de9'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_AddOperationControlInput' mangled-name='TF_AddOperationControlInput' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_AddOperationControlInput@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='66318de9'/>
      <parameter type-id='66318de9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_RemoveAllControlInputs' mangled-name='TF_RemoveAllControlInputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_RemoveAllControlInputs@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='66318de9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttr' mangled-name='TF_SetAttr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttr@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ClearAttr' mangled-name='TF_ClearAttr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ClearAttr@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetRequestedDevice' mangled-name='TF_SetRequestedDevice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetRequestedDevice@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetFullType' mangled-name='TF_SetFullType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetFullType@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='66318de9'/>
      <parameter type-id='dcdc6f6d'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='metrics.c' language='LANG_C11'>
    <typedef-decl name='TFE_MonitoringBoolGauge0' type-id='d7b4b560' id='2b9d2509'/>
    <typedef-decl name='TFE_MonitoringBoolGauge1' type-id='d8b4b6f3' id='2a9d2376'/>
    <typedef-decl name='TFE_MonitoringBoolGauge2' type-id='d9b4b886' id='299d21e3'/>
    <typedef-decl name='TFE_MonitoringBoolGaugeCell' type-id='87b754dc' id='7c1d4adf'/>
    <typedef-decl name='TFE_MonitoringBuckets' type-id='e6adb824' id='5ed587f7'/>
    <typedef-decl name='TFE_MonitoringCounter0' type-id='0d0f3ec1' id='c88011dc'/>
    <typedef-decl name='TFE_MonitoringCounter1' type-id='0c0f3d2e' id='c980136f'/>
    <typedef-decl name='TFE_MonitoringCounter2' type-id='0b0f3b9b' id='ca801502'/>
    <typedef-decl name='TFE_MonitoringCounterCell' type-id='0b45ea47' id='a4ca1898'/>
    <typedef-decl name='TFE_MonitoringIntGauge0' type-id='9e011a27' id='5b67b06c'/>
    <typedef-decl name='TFE_MonitoringIntGauge1' type-id='9d011894' id='5c67b1ff'/>
    <typedef-decl name='TFE_MonitoringIntGauge2' type-id='a0011d4d' id='5d67b392'/>
    <typedef-decl name='TFE_MonitoringIntGaugeCell' type-id='199107dd' id='60fa9768'/>
    <typedef-decl name='TFE_MonitoringSampler0' type-id='11e5cca5' id='cf878be0'/>
    <typedef-decl name='TFE_MonitoringSampler1' type-id='10e5cb12' id='d0878d73'/>
    <typedef-decl name='TFE_MonitoringSampler2' type-id='0fe5c97f' id='d1878f06'/>
    <typedef-decl name='TFE_MonitoringSamplerCell' type-id='78bff17b' id='4577ac5c'/>
    <typedef-decl name='TFE_MonitoringStringGauge0' type-id='4b1ce1f9' id='3eecf9e4'/>
    <typedef-decl name='TFE_MonitoringStringGauge1' type-id='4a1ce066' id='3fecfb77'/>
    <typedef-decl name='TFE_MonitoringStringGauge2' type-id='491cded3' id='40ecfd0a'/>
    <typedef-decl name='TFE_MonitoringStringGauge3' type-id='481cdd40' id='41ecfe9d'/>
    <typedef-decl name='TFE_MonitoringStringGauge4' type-id='4f1ce845' id='3aecf398'/>
    <typedef-decl name='TFE_MonitoringStringGaugeCell' type-id='f91a500f' id='0cbfbbd0'/>
    <pointer-type-def type-id='2b9d2509' size-in-bits='64' id='e7cfd646'/>
    <pointer-type-def type-id='2a9d2376' size-in-bits='64' id='09d24a63'/>
    <pointer-type-def type-id='299d21e3' size-in-bits='64' id='efd4600c'/>
    <pointer-type-def type-id='7c1d4adf' size-in-bits='64' id='805f545a'/>
    <pointer-type-def type-id='5ed587f7' size-in-bits='64' id='b2120d82'/>
    <pointer-type-def type-id='c88011dc' size-in-bits='64' id='5bc46a69'/>
    <pointer-type-def type-id='c980136f' size-in-bits='64' id='41c202e4'/>
    <pointer-type-def type-id='ca801502' size-in-bits='64' id='5bbfed3b'/>
    <pointer-type-def type-id='a4ca1898' size-in-bits='64' id='7d5abdff'/>
    <pointer-type-def type-id='5b67b06c' size-in-bits='64' id='e771fc9f'/>
    <pointer-type-def type-id='5c67b1ff' size-in-bits='64' id='056fed42'/>
    <pointer-type-def type-id='5d67b392' size-in-bits='64' id='877775ad'/>
    <pointer-type-def type-id='60fa9768' size-in-bits='64' id='a064062d'/>
    <pointer-type-def type-id='cf878be0' size-in-bits='64' id='604da8f5'/>
    <pointer-type-def type-id='d0878d73' size-in-bits='64' id='364b2840'/>
    <pointer-type-def type-id='d1878f06' size-in-bits='64' id='60492bc7'/>
    <pointer-type-def type-id='4577ac5c' size-in-bits='64' id='2f27c72b'/>
    <pointer-type-def type-id='3eecf9e4' size-in-bits='64' id='8bc90981'/>
    <pointer-type-def type-id='3fecfb77' size-in-bits='64' id='91c6d45c'/>
    <pointer-type-def type-id='40ecfd0a' size-in-bits='64' id='6bc459f3'/>
    <pointer-type-def type-id='41ecfe9d' size-in-bits='64' id='09c18116'/>
    <pointer-type-def type-id='3aecf398' size-in-bits='64' id='13d2d9f5'/>
    <pointer-type-def type-id='0cbfbbd0' size-in-bits='64' id='3ea5d0a7'/>
    <class-decl name='TFE_MonitoringBoolGauge0' is-struct='yes' visibility='default' is-declaration-only='yes' id='d7b4b560'/>
    <class-decl name='TFE_MonitoringBoolGauge1' is-struct='yes' visibility='default' is-declaration-only='yes' id='d8b4b6f3'/>
    <class-decl name='TFE_MonitoringBoolGauge2' is-struct='yes' visibility='default' is-declaration-only='yes' id='d9b4b886'/>
    <class-decl name='TFE_MonitoringBoolGaugeCell' is-struct='yes' visibility='default' is-declaration-only='yes' id='87b754dc'/>
    <class-decl name='TFE_MonitoringBuckets' is-struct='yes' visibility='default' is-declaration-only='yes' id='e6adb824'/>
    <class-decl name='TFE_MonitoringCounter0' is-struct='yes' visibility='default' is-declaration-only='yes' id='0d0f3ec1'/>
    <class-decl name='TFE_MonitoringCounter1' is-struct='yes' visibility='default' is-declaration-only='yes' id='0c0f3d2e'/>
    <class-decl name='TFE_MonitoringCounter2' is-struct='yes' visibility='default' is-declaration-only='yes' id='0b0f3b9b'/>
    <class-decl name='TFE_MonitoringCounterCell' is-struct='yes' visibility='default' is-declaration-only='yes' id='0b45ea47'/>
    <class-decl name='TFE_MonitoringIntGauge0' is-struct='yes' visibility='default' is-declaration-only='yes' id='9e011a27'/>
    <class-decl name='TFE_MonitoringIntGauge1' is-struct='yes' visibility='default' is-declaration-only='yes' id='9d011894'/>
    <class-decl name='TFE_MonitoringIntGauge2' is-struct='yes' visibility='default' is-declaration-only='yes' id='a0011d4d'/>
    <class-decl name='TFE_MonitoringIntGaugeCell' is-struct='yes' visibility='default' is-declaration-only='yes' id='199107dd'/>
    <class-decl name='TFE_MonitoringSampler0' is-struct='yes' visibility='default' is-declaration-only='yes' id='11e5cca5'/>
    <class-decl name='TFE_MonitoringSampler1' is-struct='yes' visibility='default' is-declaration-only='yes' id='10e5cb12'/>
    <class-decl name='TFE_MonitoringSampler2' is-struct='yes' visibility='default' is-declaration-only='yes' id='0fe5c97f'/>
    <class-decl name='TFE_MonitoringSamplerCell' is-struct='yes' visibility='default' is-declaration-only='yes' id='78bff17b'/>
    <class-decl name='TFE_MonitoringStringGauge0' is-struct='yes' visibility='default' is-declaration-only='yes' id='4b1ce1f9'/>
    <class-decl name='TFE_MonitoringStringGauge1' is-struct='yes' visibility='default' is-declaration-only='yes' id='4a1ce066'/>
    <class-decl name='TFE_MonitoringStringGauge2' is-struct='yes' visibility='default' is-declaration-only='yes' id='491cded3'/>
    <class-decl name='TFE_MonitoringStringGauge3' is-struct='yes' visibility='default' is-declaration-only='yes' id='481cdd40'/>
    <class-decl name='TFE_MonitoringStringGauge4' is-struct='yes' visibility='default' is-declaration-only='yes' id='4f1ce845'/>
    <class-decl name='TFE_MonitoringStringGaugeCell' is-struct='yes' visibility='default' is-declaration-only='yes' id='f91a500f'/>
    <function-decl name='TFE_MonitoringNewCounter0' mangled-name='TFE_MonitoringNewCounter0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewCounter0@@VERS_1.0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <return type-id='5bc46a69'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellCounter0' mangled-name='TFE_MonitoringGetCellCounter0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellCounter0@@VERS_1.0'>
      <parameter type-id='5bc46a69'/>
      <return type-id='7d5abdff'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteCounter0' mangled-name='TFE_MonitoringDeleteCounter0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteCounter0@tensorflow'>
      <parameter type-id='5bc46a69'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewCounter1' mangled-name='TFE_MonitoringNewCounter1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewCounter1@@VERS_1.0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='41c202e4'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellCounter1' mangled-name='TFE_MonitoringGetCellCounter1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellCounter1@tensorflow'>
      <parameter type-id='41c202e4'/>
      <parameter type-id='80f4b756'/>
      <return type-id='7d5abdff'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteCounter1' mangled-name='TFE_MonitoringDeleteCounter1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteCounter1@tensorflow'>
      <parameter type-id='41c202e4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewCounter2' mangled-name='TFE_MonitoringNewCounter2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewCounter2@tensorflow'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='5bbfed3b'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellCounter2' mangled-name='TFE_MonitoringGetCellCounter2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellCounter2@tensorflow'>
      <parameter type-id='5bbfed3b'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='7d5abdff'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteCounter2' mangled-name='TFE_MonitoringDeleteCounter2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteCounter2@@VERS_1.0'>
      <parameter type-id='5bbfed3b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewIntGauge0' mangled-name='TFE_MonitoringNewIntGauge0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewIntGauge0@@VERS_1.0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <return type-id='e771fc9f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellIntGauge0' mangled-name='TFE_MonitoringGetCellIntGauge0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellIntGauge0@@VERS_1.0'>
      <parameter type-id='e771fc9f'/>
      <return type-id='a064062d'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteIntGauge0' mangled-name='TFE_MonitoringDeleteIntGauge0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteIntGauge0@@VERS_1.0'>
      <parameter type-id='e771fc9f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewIntGauge1' mangled-name='TFE_MonitoringNewIntGauge1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewIntGauge1@@VERS_1.0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='056fed42'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellIntGauge1' mangled-name='TFE_MonitoringGetCellIntGauge1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellIntGauge1@tensorflow'>
      <parameter type-id='056fed42'/>
      <parameter type-id='80f4b756'/>
      <return type-id='a064062d'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteIntGauge1' mangled-name='TFE_MonitoringDeleteIntGauge1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteIntGauge1@@VERS_1.0'>
      <parameter type-id='056fed42'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewIntGauge2' mangled-name='TFE_MonitoringNewIntGauge2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewIntGauge2@@VERS_1.0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='877775ad'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellIntGauge2' mangled-name='TFE_MonitoringGetCellIntGauge2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellIntGauge2@@VERS_1.0'>
      <parameter type-id='877775ad'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='a064062d'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteIntGauge2' mangled-name='TFE_MonitoringDeleteIntGauge2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteIntGauge2@tensorflow'>
      <parameter type-id='877775ad'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewBoolGauge0' mangled-name='TFE_MonitoringNewBoolGauge0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewBoolGauge0@@VERS_1.0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <return type-id='e7cfd646'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellBoolGauge0' mangled-name='TFE_MonitoringGetCellBoolGauge0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellBoolGauge0@tensorflow'>
      <parameter type-id='e7cfd646'/>
      <return type-id='805f545a'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteBoolGauge0' mangled-name='TFE_MonitoringDeleteBoolGauge0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteBoolGauge0@tensorflow'>
      <parameter type-id='e7cfd646'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewBoolGauge1' mangled-name='TFE_MonitoringNewBoolGauge1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewBoolGauge1@@VERS_1.0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='09d24a63'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellBoolGauge1' mangled-name='TFE_MonitoringGetCellBoolGauge1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellBoolGauge1@tensorflow'>
      <parameter type-id='09d24a63'/>
      <parameter type-id='80f4b756'/>
      <return type-id='805f545a'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteBoolGauge1' mangled-name='TFE_MonitoringDeleteBoolGauge1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteBoolGauge1@@VERS_1.0'>
      <parameter type-id='09d24a63'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewBoolGauge2' mangled-name='TFE_MonitoringNewBoolGauge2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewBoolGauge2@tensorflow'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='efd4600c'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellBoolGauge2' mangled-name='TFE_MonitoringGetCellBoolGauge2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellBoolGauge2@@VERS_1.0'>
      <parameter type-id='efd4600c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='805f545a'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteBoolGauge2' mangled-name='TFE_MonitoringDeleteBoolGauge2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteBoolGauge2@tensorflow'>
      <parameter type-id='efd4600c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewStringGauge0' mangled-name='TFE_MonitoringNewStringGauge0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewStringGauge0@tensorflow'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <return type-id='8bc90981'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellStringGauge0' mangled-name='TFE_MonitoringGetCellStringGauge0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellStringGauge0@tensorflow'>
      <parameter type-id='8bc90981'/>
      <return type-id='3ea5d0a7'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteStringGauge0' mangled-name='TFE_MonitoringDeleteStringGauge0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteStringGauge0@@VERS_1.0'>
      <parameter type-id='8bc90981'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewStringGauge1' mangled-name='TFE_MonitoringNewStringGauge1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewStringGauge1@@VERS_1.0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='91c6d45c'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellStringGauge1' mangled-name='TFE_MonitoringGetCellStringGauge1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellStringGauge1@@VERS_1.0'>
      <parameter type-id='91c6d45c'/>
      <parameter type-id='80f4b756'/>
      <return type-id='3ea5d0a7'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteStringGauge1' mangled-name='TFE_MonitoringDeleteStringGauge1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteStringGauge1@tensorflow'>
      <parameter type-id='91c6d45c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewStringGauge2' mangled-name='TFE_MonitoringNewStringGauge2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewStringGauge2@tensorflow'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='6bc459f3'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellStringGauge2' mangled-name='TFE_MonitoringGetCellStringGauge2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellStringGauge2@tensorflow'>
      <parameter type-id='6bc459f3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='3ea5d0a7'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteStringGauge2' mangled-name='TFE_MonitoringDeleteStringGauge2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteStringGauge2@tensorflow'>
      <parameter type-id='6bc459f3'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewStringGauge3' mangled-name='TFE_MonitoringNewStringGauge3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewStringGauge3@tensorflow'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='09c18116'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellStringGauge3' mangled-name='TFE_MonitoringGetCellStringGauge3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellStringGauge3@tensorflow'>
      <parameter type-id='09c18116'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='3ea5d0a7'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteStringGauge3' mangled-name='TFE_MonitoringDeleteStringGauge3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteStringGauge3@@VERS_1.0'>
      <parameter type-id='09c18116'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewStringGauge4' mangled-name='TFE_MonitoringNewStringGauge4' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewStringGauge4@tensorflow'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='13d2d9f5'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellStringGauge4' mangled-name='TFE_MonitoringGetCellStringGauge4' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellStringGauge4@tensorflow'>
      <parameter type-id='13d2d9f5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='3ea5d0a7'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteStringGauge4' mangled-name='TFE_MonitoringDeleteStringGauge4' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteStringGauge4@tensorflow'>
      <parameter type-id='13d2d9f5'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewSampler0' mangled-name='TFE_MonitoringNewSampler0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewSampler0@tensorflow'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b2120d82'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <return type-id='604da8f5'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellSampler0' mangled-name='TFE_MonitoringGetCellSampler0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellSampler0@@VERS_1.0'>
      <parameter type-id='604da8f5'/>
      <return type-id='2f27c72b'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteSampler0' mangled-name='TFE_MonitoringDeleteSampler0' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteSampler0@tensorflow'>
      <parameter type-id='604da8f5'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewSampler1' mangled-name='TFE_MonitoringNewSampler1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewSampler1@tensorflow'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b2120d82'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='364b2840'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellSampler1' mangled-name='TFE_MonitoringGetCellSampler1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellSampler1@@VERS_1.0'>
      <parameter type-id='364b2840'/>
      <parameter type-id='80f4b756'/>
      <return type-id='2f27c72b'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteSampler1' mangled-name='TFE_MonitoringDeleteSampler1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteSampler1@tensorflow'>
      <parameter type-id='364b2840'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewSampler2' mangled-name='TFE_MonitoringNewSampler2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewSampler2@tensorflow'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b2120d82'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='60492bc7'/>
    </function-decl>
    <function-decl name='TFE_MonitoringGetCellSampler2' mangled-name='TFE_MonitoringGetCellSampler2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringGetCellSampler2@@VERS_1.0'>
      <parameter type-id='60492bc7'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='2f27c72b'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteSampler2' mangled-name='TFE_MonitoringDeleteSampler2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteSampler2@@VERS_1.0'>
      <parameter type-id='60492bc7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringNewExponentialBuckets' mangled-name='TFE_MonitoringNewExponentialBuckets' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringNewExponentialBuckets@@VERS_1.0'>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='b2120d82'/>
    </function-decl>
    <function-decl name='TFE_MonitoringDeleteBuckets' mangled-name='TFE_MonitoringDeleteBuckets' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringDeleteBuckets@tensorflow'>
      <parameter type-id='b2120d82'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringCounterCellIncrementBy' mangled-name='TFE_MonitoringCounterCellIncrementBy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringCounterCellIncrementBy@@VERS_1.0'>
      <parameter type-id='7d5abdff'/>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringCounterCellValue' mangled-name='TFE_MonitoringCounterCellValue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringCounterCellValue@@VERS_1.0'>
      <parameter type-id='7d5abdff'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='TFE_MonitoringIntGaugeCellSet' mangled-name='TFE_MonitoringIntGaugeCellSet' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringIntGaugeCellSet@tensorflow'>
      <parameter type-id='a064062d'/>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringIntGaugeCellValue' mangled-name='TFE_MonitoringIntGaugeCellValue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringIntGaugeCellValue@@VERS_1.0'>
      <parameter type-id='a064062d'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='TFE_MonitoringBoolGaugeCellSet' mangled-name='TFE_MonitoringBoolGaugeCellSet' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringBoolGaugeCellSet@@VERS_1.0'>
      <parameter type-id='805f545a'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringBoolGaugeCellValue' mangled-name='TFE_MonitoringBoolGaugeCellValue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringBoolGaugeCellValue@@VERS_1.0'>
      <parameter type-id='805f545a'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='TFE_MonitoringStringGaugeCellSet' mangled-name='TFE_MonitoringStringGaugeCellSet' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringStringGaugeCellSet@@VERS_1.0'>
      <parameter type-id='3ea5d0a7'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringStringGaugeCellValue' mangled-name='TFE_MonitoringStringGaugeCellValue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringStringGaugeCellValue@tensorflow'>
      <parameter type-id='3ea5d0a7'/>
      <parameter type-id='722f91d0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringSamplerCellAdd' mangled-name='TFE_MonitoringSamplerCellAdd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringSamplerCellAdd@@VERS_1.0'>
      <parameter type-id='2f27c72b'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_MonitoringSamplerCellValue' mangled-name='TFE_MonitoringSamplerCellValue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_MonitoringSamplerCellValue@@VERS_1.0'>
      <parameter type-id='2f27c72b'/>
      <parameter type-id='722f91d0'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='private_gradients.c' language='LANG_C11'>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa6496d'/>
    <function-decl name='PT_GradientFunctionIsPrivate' mangled-name='PT_GradientFunctionIsPrivate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_GradientFunctionIsPrivate@@VERS_1.0'>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='status.c' language='LANG_C11'>
    <enum-decl name='TF_Code' id='ef59837a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TF_OK' value='0'/>
      <enumerator name='TF_CANCELLED' value='1'/>
      <enumerator name='TF_UNKNOWN' value='2'/>
      <enumerator name='TF_INVALID_ARGUMENT' value='3'/>
      <enumerator name='TF_DEADLINE_EXCEEDED' value='4'/>
      <enumerator name='TF_NOT_FOUND' value='5'/>
      <enumerator name='TF_ALREADY_EXISTS' value='6'/>
      <enumerator name='TF_PERMISSION_DENIED' value='7'/>
      <enumerator name='TF_RESOURCE_EXHAUSTED' value='8'/>
      <enumerator name='TF_FAILED_PRECONDITION' value='9'/>
      <enumerator name='TF_ABORTED' value='10'/>
      <enumerator name='TF_OUT_OF_RANGE' value='11'/>
      <enumerator name='TF_UNIMPLEMENTED' value='12'/>
      <enumerator name='TF_INTERNAL' value='13'/>
      <enumerator name='TF_UNAVAILABLE' value='14'/>
      <enumerator name='TF_DATA_LOSS' value='15'/>
      <enumerator name='TF_UNAUTHENTICATED' value='16'/>
    </enum-decl>
    <typedef-decl name='TF_Code' type-id='ef59837a' id='ed04363e'/>
    <typedef-decl name='TF_PayloadVisitor' type-id='4fa6e914' id='d7a06e0f'/>
    <pointer-type-def type-id='85f7c98a' size-in-bits='64' id='4fa6e914'/>
    <function-decl name='TF_NewStatus' mangled-name='TF_NewStatus' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewStatus@@VERS_1.0'>
      <return type-id='d1b9f438'/>
    </function-decl>
    <function-decl name='TF_DeleteStatus' mangled-name='TF_DeleteStatus' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteStatus@@VERS_1.0'>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetStatus' mangled-name='TF_SetStatus' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetStatus@@VERS_1.0'>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='ed04363e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetStatusFromIOError' mangled-name='TF_SetStatusFromIOError' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetStatusFromIOError@@VERS_1.0'>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GetCode' mangled-name='TF_GetCode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GetCode@@VERS_1.0'>
      <parameter type-id='91908dd9'/>
      <return type-id='ed04363e'/>
    </function-decl>
    <function-decl name='TF_Message' mangled-name='TF_Message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_Message@tensorflow'>
      <parameter type-id='91908dd9'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TF_SetPayload' mangled-name='TF_SetPayload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetPayload@@VERS_1.0'>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ForEachPayload' mangled-name='TF_ForEachPayload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ForEachPayload@@VERS_1.0'>
      <parameter type-id='91908dd9'/>
      <parameter type-id='d7a06e0f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='85f7c98a'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='dlpack.c' language='LANG_C11'>
    <enum-decl name='PT_Lending' id='53f7738c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_LEND_SHARED' value='0'/>
      <enumerator name='PT_LEND_COPY' value='1'/>
      <enumerator name='PT_LEND_SNAPSHOT' value='2'/>
      <enumerator name='PT_LEND_READ_ONLY' value='3'/>
      <enumerator name='PT_LEND_GLANCE' value='3'/>
    </enum-decl>
    <typedef-decl name='PT_Lending' type-id='53f7738c' id='b2088b68'/>
    <class-decl name='TFE_Context' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3b90e2'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa6496e'/>
    <function-decl name='PT_HandleToDLPackVersioned' mangled-name='PT_HandleToDLPackVersioned' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_HandleToDLPackVersioned@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='b2088b68'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='TFE_HandleToDLPack' mangled-name='TFE_HandleToDLPack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_HandleToDLPack@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='TFE_CallDLManagedTensorDeleter' mangled-name='TFE_CallDLManagedTensorDeleter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_CallDLManagedTensorDeleter@@VERS_1.0'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_CallDLPackVersionedDeleter' mangled-name='PT_CallDLPackVersionedDeleter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_CallDLPackVersionedDeleter@@VERS_1.0'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_GetDLDevice' mangled-name='TFE_GetDLDevice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_GetDLDevice@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='TFE_HandleFromDLPack' mangled-name='TFE_HandleFromDLPack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_HandleFromDLPack@tensorflow'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='3d312680'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='PT_HandleFromDLPackVersioned' mangled-name='PT_HandleFromDLPackVersioned' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_HandleFromDLPackVersioned@@VERS_1.0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='host_tensor.c' language='LANG_C11'>
    <qualified-type-def type-id='2c618256' const='yes' id='b193e866'/>
    <pointer-type-def type-id='b193e866' size-in-bits='64' id='d7d6afa4'/>
    <class-decl name='TF_Tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='5a7f0991'/>
    <function-decl name='TF_AllocateTensor' mangled-name='TF_AllocateTensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_AllocateTensor@tensorflow'>
      <parameter type-id='85096c0f'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='5f04c879'/>
    </function-decl>
    <function-decl name='TF_NewTensor' mangled-name='TF_NewTensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewTensor@@VERS_1.0'>
      <parameter type-id='85096c0f'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='336c2220'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='5f04c879'/>
    </function-decl>
    <function-decl name='TF_DeleteTensor' mangled-name='TF_DeleteTensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteTensor@@VERS_1.0'>
      <parameter type-id='5f04c879'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_TensorMaybeMove' mangled-name='TF_TensorMaybeMove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_TensorMaybeMove@@VERS_1.0'>
      <parameter type-id='5f04c879'/>
      <return type-id='5f04c879'/>
    </function-decl>
    <function-decl name='TF_TensorType' mangled-name='TF_TensorType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_TensorType@tensorflow'>
      <parameter type-id='d7d6afa4'/>
      <return type-id='85096c0f'/>
    </function-decl>
    <function-decl name='TF_NumDims' mangled-name='TF_NumDims' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NumDims@@VERS_1.0'>
      <parameter type-id='d7d6afa4'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_Dim' mangled-name='TF_Dim' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_Dim@tensorflow'>
      <parameter type-id='d7d6afa4'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='TF_TensorElementCount' mangled-name='TF_TensorElementCount' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_TensorElementCount@@VERS_1.0'>
      <parameter type-id='d7d6afa4'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='TF_TensorByteSize' mangled-name='TF_TensorByteSize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_TensorByteSize@@VERS_1.0'>
      <parameter type-id='d7d6afa4'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='TF_TensorData' mangled-name='TF_TensorData' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_TensorData@tensorflow'>
      <parameter type-id='d7d6afa4'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='TF_TensorDefaultAlignment' mangled-name='TF_TensorDefaultAlignment' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_TensorDefaultAlignment@tensorflow'>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='TF_TensorIsAligned' mangled-name='TF_TensorIsAligned' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_TensorIsAligned@tensorflow'>
      <parameter type-id='d7d6afa4'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='TF_DataTypeSize' mangled-name='TF_DataTypeSize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DataTypeSize@tensorflow'>
      <parameter type-id='85096c0f'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='TF_SetShape' mangled-name='TF_SetShape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetShape@tensorflow'>
      <parameter type-id='5f04c879'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_TensorBitcastFrom' mangled-name='TF_TensorBitcastFrom' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_TensorBitcastFrom@tensorflow'>
      <parameter type-id='d7d6afa4'/>
      <parameter type-id='85096c0f'/>
      <parameter type-id='5f04c879'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='1a81754c'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='batches.c' language='LANG_C11'>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <typedef-decl name='PT_Mode' type-id='2de8bbe9' id='9515ceda'/>
    <typedef-decl name='TFE_TensorHandle' type-id='6aa6496f' id='65276b71'/>
    <typedef-decl name='TF_Status' type-id='0b80f76a' id='b856f779'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <pointer-type-def type-id='65276b71' size-in-bits='64' id='0dda6b0a'/>
    <pointer-type-def type-id='b856f779' size-in-bits='64' id='d1b9f438'/>
    <qualified-type-def type-id='9515ceda' const='yes' id='e62eabaa'/>
    <pointer-type-def type-id='e62eabaa' size-in-bits='64' id='db77fa80'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <class-decl name='PT_Mode' is-struct='yes' visibility='default' is-declaration-only='yes' id='2de8bbe9'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa6496f'/>
    <function-decl name='PT_EnterBatch' mangled-name='PT_EnterBatch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_EnterBatch@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='PT_LeaveBatch' mangled-name='PT_LeaveBatch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_LeaveBatch@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='PT_BatchLevel' mangled-name='PT_BatchLevel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_BatchLevel@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <class-decl name='TF_Status' is-struct='yes' visibility='default' is-declaration-only='yes' id='0b80f76a'/>
  </abi-instr>
  <abi-instr address-size='64' path='context.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <enum-decl name='TFE_ContextDevicePlacementPolicy' id='e1d56aac'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TFE_DEVICE_PLACEMENT_EXPLICIT' value='0'/>
      <enumerator name='TFE_DEVICE_PLACEMENT_WARN' value='1'/>
      <enumerator name='TFE_DEVICE_PLACEMENT_SILENT' value='2'/>
      <enumerator name='TFE_DEVICE_PLACEMENT_SILENT_FOR_INT32' value='3'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='Policy' type-id='3a5ce4d0' id='ed5fea86'/>
    <typedef-decl name='TFE_Context' type-id='0e3b90e3' id='3fbfdbf1'/>
    <typedef-decl name='TFE_ContextDevicePlacementPolicy' type-id='e1d56aac' id='3a5ce4d0'/>
    <typedef-decl name='TFE_ContextOptions' type-id='63781f4c' id='9ea83169'/>
    <typedef-decl name='TF_DeviceList' type-id='ce846f7e' id='1afe8f41'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <pointer-type-def type-id='3fbfdbf1' size-in-bits='64' id='3d312680'/>
    <pointer-type-def type-id='1afe8f41' size-in-bits='64' id='a6303da4'/>
    <qualified-type-def type-id='9ea83169' const='yes' id='e26bcf79'/>
    <pointer-type-def type-id='e26bcf79' size-in-bits='64' id='c2b75fa9'/>
    <qualified-type-def type-id='1afe8f41' const='yes' id='24e50c11'/>
    <pointer-type-def type-id='24e50c11' size-in-bits='64' id='4f9240e1'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <class-decl name='TFE_Context' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3b90e3'/>
    <class-decl name='TFE_ContextOptions' is-struct='yes' visibility='default' is-declaration-only='yes' id='63781f4c'/>
    <class-decl name='TF_DeviceList' is-struct='yes' visibility='default' is-declaration-only='yes' id='ce846f7e'/>
    <function-decl name='TFE_NewContext' mangled-name='TFE_NewContext' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_NewContext@tensorflow'>
      <parameter type-id='c2b75fa9'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='3d312680'/>
    </function-decl>
    <function-decl name='TFE_DeleteContext' mangled-name='TFE_DeleteContext' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_DeleteContext@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextClearCaches' mangled-name='TFE_ContextClearCaches' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextClearCaches@tensorflow'>
      <parameter type-id='3d312680'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextSetThreadLocalDevicePlacementPolicy' mangled-name='TFE_ContextSetThreadLocalDevicePlacementPolicy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextSetThreadLocalDevicePlacementPolicy@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='ed5fea86'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextGetDevicePlacementPolicy' mangled-name='TFE_ContextGetDevicePlacementPolicy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextGetDevicePlacementPolicy@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <return type-id='ed5fea86'/>
    </function-decl>
    <function-decl name='TFE_ContextSetLogDevicePlacement' mangled-name='TFE_ContextSetLogDevicePlacement' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextSetLogDevicePlacement@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='002ac4a6'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextListDevices' mangled-name='TFE_ContextListDevices' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextListDevices@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='a6303da4'/>
    </function-decl>
    <function-decl name='TF_DeleteDeviceList' mangled-name='TF_DeleteDeviceList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteDeviceList@tensorflow'>
      <parameter type-id='a6303da4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_DeviceListCount' mangled-name='TF_DeviceListCount' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeviceListCount@@VERS_1.0'>
      <parameter type-id='4f9240e1'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_DeviceListName' mangled-name='TF_DeviceListName' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeviceListName@tensorflow'>
      <parameter type-id='4f9240e1'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TF_DeviceListType' mangled-name='TF_DeviceListType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeviceListType@tensorflow'>
      <parameter type-id='4f9240e1'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TF_DeviceListMemoryBytes' mangled-name='TF_DeviceListMemoryBytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeviceListMemoryBytes@tensorflow'>
      <parameter type-id='4f9240e1'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='TF_DeviceListIncarnation' mangled-name='TF_DeviceListIncarnation' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeviceListIncarnation@tensorflow'>
      <parameter type-id='4f9240e1'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='9c313c2d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='context_options.c' language='LANG_C11'>
    <pointer-type-def type-id='9ea83169' size-in-bits='64' id='7f51948a'/>
    <class-decl name='TFE_ContextOptions' is-struct='yes' visibility='default' is-declaration-only='yes' id='63781f4d'/>
    <function-decl name='TFE_NewContextOptions' mangled-name='TFE_NewContextOptions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_NewContextOptions@tensorflow'>
      <return type-id='7f51948a'/>
    </function-decl>
    <function-decl name='TFE_DeleteContextOptions' mangled-name='TFE_DeleteContextOptions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_DeleteContextOptions@@VERS_1.0'>
      <parameter type-id='7f51948a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextOptionsSetAsync' mangled-name='TFE_ContextOptionsSetAsync' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextOptionsSetAsync@@VERS_1.0'>
      <parameter type-id='7f51948a'/>
      <parameter type-id='002ac4a6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextOptionsSetDevicePlacementPolicy' mangled-name='TFE_ContextOptionsSetDevicePlacementPolicy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextOptionsSetDevicePlacementPolicy@@VERS_1.0'>
      <parameter type-id='7f51948a'/>
      <parameter type-id='ed5fea86'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_ContextOptionsSetCounts' mangled-name='PT_ContextOptionsSetCounts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_ContextOptionsSetCounts@@VERS_1.0'>
      <parameter type-id='7f51948a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_ContextOptionsSetMemoryLimit' mangled-name='PT_ContextOptionsSetMemoryLimit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_ContextOptionsSetMemoryLimit@@VERS_1.0'>
      <parameter type-id='7f51948a'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='executors.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <typedef-decl name='TFE_Executor' type-id='c2fbcf36' id='b0b9b32f'/>
    <pointer-type-def type-id='b0b9b32f' size-in-bits='64' id='cb56759c'/>
    <class-decl name='TFE_Context' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3b90e4'/>
    <class-decl name='TFE_Executor' is-struct='yes' visibility='default' is-declaration-only='yes' id='c2fbcf36'/>
    <function-decl name='TFE_NewExecutor' mangled-name='TFE_NewExecutor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_NewExecutor@tensorflow'>
      <parameter type-id='c894953d'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='cb56759c'/>
    </function-decl>
    <function-decl name='TFE_DeleteExecutor' mangled-name='TFE_DeleteExecutor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_DeleteExecutor@tensorflow'>
      <parameter type-id='cb56759c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ExecutorIsAsync' mangled-name='TFE_ExecutorIsAsync' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ExecutorIsAsync@@VERS_1.0'>
      <parameter type-id='cb56759c'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='TFE_ExecutorWaitForAllPendingNodes' mangled-name='TFE_ExecutorWaitForAllPendingNodes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ExecutorWaitForAllPendingNodes@@VERS_1.0'>
      <parameter type-id='cb56759c'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ExecutorClearError' mangled-name='TFE_ExecutorClearError' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ExecutorClearError@@VERS_1.0'>
      <parameter type-id='cb56759c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextSetExecutorForThread' mangled-name='TFE_ContextSetExecutorForThread' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextSetExecutorForThread@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='cb56759c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextGetExecutorForThread' mangled-name='TFE_ContextGetExecutorForThread' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextGetExecutorForThread@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <return type-id='cb56759c'/>
    </function-decl>
    <function-decl name='TFE_ContextAsyncWait' mangled-name='TFE_ContextAsyncWait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextAsyncWait@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='control_flow.c' language='LANG_C11'>
    <typedef-decl name='PT_Function' type-id='568523f6' id='9bfa3891'/>
    <pointer-type-def type-id='9bfa3891' size-in-bits='64' id='8d6d892c'/>
    <qualified-type-def type-id='0dda6b0a' const='yes' id='00a64d55'/>
    <pointer-type-def type-id='00a64d55' size-in-bits='64' id='84cbfeed'/>
    <pointer-type-def type-id='0dda6b0a' size-in-bits='64' id='eed6a360'/>
    <qualified-type-def type-id='9bfa3891' const='yes' id='813b2761'/>
    <pointer-type-def type-id='813b2761' size-in-bits='64' id='bb1edb11'/>
    <pointer-type-def type-id='95e97e5e' size-in-bits='64' id='7292109c'/>
    <class-decl name='PT_Function' is-struct='yes' visibility='default' is-declaration-only='yes' id='568523f6'/>
    <class-decl name='PT_Mode' is-struct='yes' visibility='default' is-declaration-only='yes' id='2de8bbea'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa64970'/>
    <function-decl name='PT_BeginDryRun' mangled-name='PT_BeginDryRun' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_BeginDryRun@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_EndDryRun' mangled-name='PT_EndDryRun' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_EndDryRun@@VERS_1.0'>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='8d6d892c'/>
    </function-decl>
    <function-decl name='PT_TryIf' mangled-name='PT_TryIf' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_TryIf@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='PT_TryLoop' mangled-name='PT_TryLoop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_TryLoop@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='custom_device.c' language='LANG_C11'>
    <class-decl name='TFE_CustomDevice' size-in-bits='448' is-struct='yes' visibility='default' id='b603abc2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='version' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='copy_tensor_to_device' type-id='83b9361c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='copy_tensor_from_device' type-id='8f075d57' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='execute' type-id='4dfe86ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='delete_device' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='pack' type-id='9b87c785' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='shall_pin_to_this_device' type-id='2aa98903' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='TFE_CustomDevice' type-id='b603abc2' id='f0885dfb'/>
    <typedef-decl name='TFE_Op' type-id='df376224' id='f295b161'/>
    <pointer-type-def type-id='544f44f1' size-in-bits='64' id='9b87c785'/>
    <pointer-type-def type-id='c816635a' size-in-bits='64' id='83b9361c'/>
    <pointer-type-def type-id='46aef92b' size-in-bits='64' id='8f075d57'/>
    <pointer-type-def type-id='50c5657f' size-in-bits='64' id='2aa98903'/>
    <qualified-type-def type-id='f295b161' const='yes' id='4201ed51'/>
    <pointer-type-def type-id='4201ed51' size-in-bits='64' id='6408d8a1'/>
    <pointer-type-def type-id='b013c371' size-in-bits='64' id='4dfe86ad'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <class-decl name='TFE_Context' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3b90e5'/>
    <class-decl name='TFE_Op' is-struct='yes' visibility='default' is-declaration-only='yes' id='df376224'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa64971'/>
    <function-decl name='TFE_RegisterCustomDevice' mangled-name='TFE_RegisterCustomDevice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_RegisterCustomDevice@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='f0885dfb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_IsCustomDevice' mangled-name='TFE_IsCustomDevice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_IsCustomDevice@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-type size-in-bits='64' id='544f44f1'>
      <parameter type-id='3d312680'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='0dda6b0a'/>
    </function-type>
    <function-type size-in-bits='64' id='c816635a'>
      <parameter type-id='3d312680'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='0dda6b0a'/>
    </function-type>
    <function-type size-in-bits='64' id='46aef92b'>
      <parameter type-id='3d312680'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='0dda6b0a'/>
    </function-type>
    <function-type size-in-bits='64' id='50c5657f'>
      <parameter type-id='6408d8a1'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='b013c371'>
      <parameter type-id='6408d8a1'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='custom_tensor.c' language='LANG_C11'>
    <enum-decl name='TF_DataType' id='693bc913'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TF_FLOAT' value='1'/>
      <enumerator name='TF_DOUBLE' value='2'/>
      <enumerator name='TF_INT32' value='3'/>
      <enumerator name='TF_UINT8' value='4'/>
      <enumerator name='TF_INT16' value='5'/>
      <enumerator name='TF_INT8' value='6'/>
      <enumerator name='TF_STRING' value='7'/>
      <enumerator name='TF_COMPLEX64' value='8'/>
      <enumerator name='TF_COMPLEX' value='8'/>
      <enumerator name='TF_INT64' value='9'/>
      <enumerator name='TF_BOOL' value='10'/>
      <enumerator name='TF_QINT8' value='11'/>
      <enumerator name='TF_QUINT8' value='12'/>
      <enumerator name='TF_QINT32' value='13'/>
      <enumerator name='TF_BFLOAT16' value='14'/>
      <enumerator name='TF_QINT16' value='15'/>
      <enumerator name='TF_QUINT16' value='16'/>
      <enumerator name='TF_UINT16' value='17'/>
      <enumerator name='TF_COMPLEX128' value='18'/>
      <enumerator name='TF_HALF' value='19'/>
      <enumerator name='TF_RESOURCE' value='20'/>
      <enumerator name='TF_VARIANT' value='21'/>
      <enumerator name='TF_UINT32' value='22'/>
      <enumerator name='TF_UINT64' value='23'/>
      <enumerator name='TF_FLOAT8_E5M2' value='24'/>
      <enumerator name='TF_FLOAT8_E4M3FN' value='25'/>
      <enumerator name='TF_FLOAT8_E4M3FNUZ' value='26'/>
      <enumerator name='TF_FLOAT8_E4M3B11FNUZ' value='27'/>
      <enumerator name='TF_FLOAT8_E5M2FNUZ' value='28'/>
      <enumerator name='TF_INT4' value='29'/>
      <enumerator name='TF_UINT4' value='30'/>
      <enumerator name='TF_INT2' value='31'/>
      <enumerator name='TF_UINT2' value='32'/>
      <enumerator name='TF_FLOAT4_E2M1FN' value='33'/>
    </enum-decl>
    <class-decl name='TFE_CustomDeviceTensorHandleMethods' size-in-bits='320' is-struct='yes' visibility='default' id='c64e3cc1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='version' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='num_dims' type-id='2cc0ac44' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='dim' type-id='f8a18835' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='deallocator' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='summarize' type-id='def51086' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='TFE_CustomDeviceTensorHandle' type-id='c64e3cc1' id='944170cc'/>
    <typedef-decl name='TF_DataType' type-id='693bc913' id='85096c0f'/>
    <pointer-type-def type-id='ffd54394' size-in-bits='64' id='def51086'/>
    <pointer-type-def type-id='1a0c1cd2' size-in-bits='64' id='2cc0ac44'/>
    <pointer-type-def type-id='9983e059' size-in-bits='64' id='f8a18835'/>
    <class-decl name='TFE_Context' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3b90e6'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa64972'/>
    <function-decl name='TFE_NewCustomDeviceTensorHandle' mangled-name='TFE_NewCustomDeviceTensorHandle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_NewCustomDeviceTensorHandle@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='85096c0f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='944170cc'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='PT_CustomTensorData' mangled-name='PT_CustomTensorData' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_CustomTensorData@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='b7f9d8e6'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='PT_TensorHandleSummary' mangled-name='PT_TensorHandleSummary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_TensorHandleSummary@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='722f91d0'/>
    </function-decl>
    <function-decl name='TFE_CreatePackedTensorHandle' mangled-name='TFE_CreatePackedTensorHandle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_CreatePackedTensorHandle@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-type size-in-bits='64' id='ffd54394'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='722f91d0'/>
    </function-type>
    <function-type size-in-bits='64' id='1a0c1cd2'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='9983e059'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='9da381c4'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='device_memory.c' language='LANG_C11'>
    <typedef-decl name='Deallocator' type-id='242fa526' id='336c2220'/>
    <typedef-decl name='TFE_TensorDebugInfo' type-id='60ee93f5' id='8259183e'/>
    <pointer-type-def type-id='8259183e' size-in-bits='64' id='7993d9d5'/>
    <qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
    <pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
    <pointer-type-def type-id='1a81754c' size-in-bits='64' id='242fa526'/>
    <class-decl name='TFE_Context' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3b90e7'/>
    <class-decl name='TFE_TensorDebugInfo' is-struct='yes' visibility='default' is-declaration-only='yes' id='60ee93f5'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa64973'/>
    <function-decl name='TFE_NewTensorHandleFromDeviceMemory' mangled-name='TFE_NewTensorHandleFromDeviceMemory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_NewTensorHandleFromDeviceMemory@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='85096c0f'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='336c2220'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleDevicePointer' mangled-name='TFE_TensorHandleDevicePointer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleDevicePointer@tensorflow'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleDeviceMemorySize' mangled-name='TFE_TensorHandleDeviceMemorySize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleDeviceMemorySize@tensorflow'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleTensorDebugInfo' mangled-name='TFE_TensorHandleTensorDebugInfo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleTensorDebugInfo@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='7993d9d5'/>
    </function-decl>
    <function-decl name='TFE_DeleteTensorDebugInfo' mangled-name='TFE_DeleteTensorDebugInfo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_DeleteTensorDebugInfo@tensorflow'>
      <parameter type-id='7993d9d5'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_TensorDebugInfoOnDeviceNumDims' mangled-name='TFE_TensorDebugInfoOnDeviceNumDims' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorDebugInfoOnDeviceNumDims@@VERS_1.0'>
      <parameter type-id='7993d9d5'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TFE_TensorDebugInfoOnDeviceDim' mangled-name='TFE_TensorDebugInfoOnDeviceDim' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorDebugInfoOnDeviceDim@@VERS_1.0'>
      <parameter type-id='7993d9d5'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='9da381c4'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='cancellation.c' language='LANG_C11'>
    <class-decl name='TFE_CancelCallback' size-in-bits='128' is-struct='yes' visibility='default' id='515e456e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='callback' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='TFE_CancelCallback' type-id='515e456e' id='a4160db7'/>
    <typedef-decl name='TFE_CancellationManager' type-id='89183fe7' id='df8ab734'/>
    <typedef-decl name='TFE_CancellationToken' type-id='9da381c4' id='35581a4a'/>
    <pointer-type-def type-id='df8ab734' size-in-bits='64' id='eca2cb8f'/>
    <pointer-type-def type-id='f295b161' size-in-bits='64' id='0d3f0382'/>
    <qualified-type-def type-id='a4160db7' const='yes' id='cc35e6c7'/>
    <pointer-type-def type-id='cc35e6c7' size-in-bits='64' id='65da8717'/>
    <class-decl name='TFE_CancellationManager' is-struct='yes' visibility='default' is-declaration-only='yes' id='89183fe7'/>
    <class-decl name='TFE_Op' is-struct='yes' visibility='default' is-declaration-only='yes' id='df376225'/>
    <function-decl name='TFE_NewCancellationManager' mangled-name='TFE_NewCancellationManager' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_NewCancellationManager@tensorflow'>
      <return type-id='eca2cb8f'/>
    </function-decl>
    <function-decl name='TFE_DeleteCancellationManager' mangled-name='TFE_DeleteCancellationManager' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_DeleteCancellationManager@tensorflow'>
      <parameter type-id='eca2cb8f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetCancellationManager' mangled-name='TFE_OpSetCancellationManager' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetCancellationManager@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='eca2cb8f'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_CancellationManagerStartCancel' mangled-name='TFE_CancellationManagerStartCancel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_CancellationManagerStartCancel@tensorflow'>
      <parameter type-id='eca2cb8f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_CancellationManagerIsCancelling' mangled-name='TFE_CancellationManagerIsCancelling' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_CancellationManagerIsCancelling@@VERS_1.0'>
      <parameter type-id='eca2cb8f'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='TFE_CancellationManagerIsCancelled' mangled-name='TFE_CancellationManagerIsCancelled' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_CancellationManagerIsCancelled@@VERS_1.0'>
      <parameter type-id='eca2cb8f'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='TFE_CancellationManagerGetToken' mangled-name='TFE_CancellationManagerGetToken' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_CancellationManagerGetToken@@VERS_1.0'>
      <parameter type-id='eca2cb8f'/>
      <return type-id='35581a4a'/>
    </function-decl>
    <function-decl name='TFE_CancellationManagerRegisterCallback' mangled-name='TFE_CancellationManagerRegisterCallback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_CancellationManagerRegisterCallback@@VERS_1.0'>
      <parameter type-id='eca2cb8f'/>
      <parameter type-id='35581a4a'/>
      <parameter type-id='65da8717'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='TFE_CancellationManagerDeregisterCallback' mangled-name='TFE_CancellationManagerDeregisterCallback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_CancellationManagerDeregisterCallback@@VERS_1.0'>
      <parameter type-id='eca2cb8f'/>
      <parameter type-id='35581a4a'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='TFE_CancellationManagerTryDeregisterCallback' mangled-name='TFE_CancellationManagerTryDeregisterCallback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_CancellationManagerTryDeregisterCallback@@VERS_1.0'>
      <parameter type-id='eca2cb8f'/>
      <parameter type-id='35581a4a'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='op_attrs.c' language='LANG_C11'>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <enum-decl name='TF_AttrType' id='eb5ee5f4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TF_ATTR_STRING' value='0'/>
      <enumerator name='TF_ATTR_INT' value='1'/>
      <enumerator name='TF_ATTR_FLOAT' value='2'/>
      <enumerator name='TF_ATTR_BOOL' value='3'/>
      <enumerator name='TF_ATTR_TYPE' value='4'/>
      <enumerator name='TF_ATTR_SHAPE' value='5'/>
      <enumerator name='TF_ATTR_TENSOR' value='6'/>
      <enumerator name='TF_ATTR_PLACEHOLDER' value='7'/>
      <enumerator name='TF_ATTR_FUNC' value='8'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <typedef-decl name='TFE_OpAttrs' type-id='2ecc578c' id='4624bcd7'/>
    <typedef-decl name='TF_AttrType' type-id='eb5ee5f4' id='a7d1ccc0'/>
    <typedef-decl name='TF_Tensor' type-id='5a7f0992' id='2c618256'/>
    <pointer-type-def type-id='2c618256' size-in-bits='64' id='5f04c879'/>
    <qualified-type-def type-id='bb1edb11' const='yes' id='5d7ce2ee'/>
    <pointer-type-def type-id='5d7ce2ee' size-in-bits='64' id='ef98fa8c'/>
    <pointer-type-def type-id='6408d8a1' size-in-bits='64' id='04ece2d1'/>
    <qualified-type-def type-id='4624bcd7' const='yes' id='bcadc8a7'/>
    <pointer-type-def type-id='bcadc8a7' size-in-bits='64' id='9292b5f7'/>
    <qualified-type-def type-id='85096c0f' const='yes' id='358a1c3f'/>
    <pointer-type-def type-id='358a1c3f' size-in-bits='64' id='5d6a350f'/>
    <qualified-type-def type-id='a6c45d85' const='yes' id='73f3791e'/>
    <pointer-type-def type-id='73f3791e' size-in-bits='64' id='bc47ccdc'/>
    <qualified-type-def type-id='95e97e5e' const='yes' id='2448a865'/>
    <pointer-type-def type-id='2448a865' size-in-bits='64' id='6d60f45d'/>
    <pointer-type-def type-id='505bed1a' size-in-bits='64' id='b0b66290'/>
    <qualified-type-def type-id='b59d7dce' const='yes' id='d0fa5dde'/>
    <pointer-type-def type-id='d0fa5dde' size-in-bits='64' id='ee21e71c'/>
    <qualified-type-def type-id='002ac4a6' const='yes' id='ea86de29'/>
    <pointer-type-def type-id='ea86de29' size-in-bits='64' id='354f7eb9'/>
    <pointer-type-def type-id='002ac4a6' size-in-bits='64' id='cf536864'/>
    <qualified-type-def type-id='eaa32e2f' const='yes' id='83be723c'/>
    <pointer-type-def type-id='83be723c' size-in-bits='64' id='7acd98a2'/>
    <class-decl name='PT_Function' is-struct='yes' visibility='default' is-declaration-only='yes' id='568523f7'/>
    <class-decl name='TFE_Context' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3b90e8'/>
    <class-decl name='TFE_Op' is-struct='yes' visibility='default' is-declaration-only='yes' id='df376226'/>
    <class-decl name='TFE_OpAttrs' is-struct='yes' visibility='default' is-declaration-only='yes' id='2ecc578c'/>
    <class-decl name='TF_Tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='5a7f0992'/>
    <function-decl name='TFE_OpSetAttrString' mangled-name='TFE_OpSetAttrString' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrString@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrInt' mangled-name='TFE_OpSetAttrInt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrInt@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_OpSetAttrDouble' mangled-name='PT_OpSetAttrDouble' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_OpSetAttrDouble@@VERS_1.0'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrFloat' mangled-name='TFE_OpSetAttrFloat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrFloat@@VERS_1.0'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrBool' mangled-name='TFE_OpSetAttrBool' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrBool@@VERS_1.0'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='002ac4a6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrType' mangled-name='TFE_OpSetAttrType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrType@@VERS_1.0'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='85096c0f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrTensor' mangled-name='TFE_OpSetAttrTensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrTensor@@VERS_1.0'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5f04c879'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrShape' mangled-name='TFE_OpSetAttrShape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrShape@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrIntList' mangled-name='TFE_OpSetAttrIntList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrIntList@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrFloatList' mangled-name='TFE_OpSetAttrFloatList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrFloatList@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='bc47ccdc'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrBoolList' mangled-name='TFE_OpSetAttrBoolList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrBoolList@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='354f7eb9'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrTypeList' mangled-name='TFE_OpSetAttrTypeList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrTypeList@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5d6a350f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrStringList' mangled-name='TFE_OpSetAttrStringList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrStringList@@VERS_1.0'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7acd98a2'/>
      <parameter type-id='ee21e71c'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrShapeList' mangled-name='TFE_OpSetAttrShapeList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrShapeList@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b0b66290'/>
      <parameter type-id='6d60f45d'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrFunctionName' mangled-name='TFE_OpSetAttrFunctionName' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrFunctionName@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrFunction' mangled-name='TFE_OpSetAttrFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrFunction@@VERS_1.0'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='6408d8a1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpSetAttrFunctionList' mangled-name='TFE_OpSetAttrFunctionList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrFunctionList@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='04ece2d1'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_OpSetAttrFunctions' mangled-name='PT_OpSetAttrFunctions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_OpSetAttrFunctions@@VERS_1.0'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='ef98fa8c'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpGetAttrs' mangled-name='TFE_OpGetAttrs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpGetAttrs@@VERS_1.0'>
      <parameter type-id='6408d8a1'/>
      <return type-id='9292b5f7'/>
    </function-decl>
    <function-decl name='TFE_OpAddAttrs' mangled-name='TFE_OpAddAttrs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpAddAttrs@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='9292b5f7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpGetAttrType' mangled-name='TFE_OpGetAttrType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpGetAttrType@@VERS_1.0'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='cf536864'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='a7d1ccc0'/>
    </function-decl>
    <function-decl name='TFE_OpNameGetAttrType' mangled-name='TFE_OpNameGetAttrType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpNameGetAttrType@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='cf536864'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='a7d1ccc0'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='op_from_call.c' language='LANG_C11'>
    <class-decl name='PT_Attr' size-in-bits='512' is-struct='yes' visibility='default' id='c6de82f1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='a7d1ccc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='is_list' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='is_set' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='i' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='f' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='ints' type-id='505bed1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='floats' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='count' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='PT_Attr' type-id='c6de82f1' id='4c5a75da'/>
    <pointer-type-def type-id='4c5a75da' size-in-bits='64' id='b7e4ccf9'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <class-decl name='TFE_Op' is-struct='yes' visibility='default' is-declaration-only='yes' id='df376227'/>
    <function-decl name='PT_OpGetAttr' mangled-name='PT_OpGetAttr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_OpGetAttr@@VERS_1.0'>
      <parameter type-id='6408d8a1'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='b7e4ccf9'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='user_ops.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='9da381c4' size-in-bits='2048' id='20db67e0'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <class-decl name='PT_Operand' size-in-bits='2240' is-struct='yes' visibility='default' id='0024cdff'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='dtype' type-id='85096c0f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='num_dims' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dims' type-id='20db67e0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='num_elements' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2176'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='PT_UserArg' size-in-bits='128' is-struct='yes' visibility='default' id='ec4947e7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dtype' type-id='85096c0f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='PT_UserCall' size-in-bits='256' is-struct='yes' visibility='default' id='88f5d669'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='inputs' type-id='2c8b6d04' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='outputs' type-id='0ab87f17' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='attrs' type-id='a440ede0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='PT_UserGradient' size-in-bits='448' is-struct='yes' visibility='default' id='b9c1b765'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='context' type-id='3d312680' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='inputs' type-id='84cbfeed' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='outputs' type-id='84cbfeed' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='output_grads' type-id='84cbfeed' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='input_grads' type-id='eed6a360' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='attrs' type-id='a440ede0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='PT_UserOp' size-in-bits='704' is-struct='yes' visibility='default' id='2d4af26a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='inputs' type-id='85131950' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='outputs' type-id='85131950' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='types' type-id='5d6a350f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='attrs' type-id='a440ede0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='num_inputs' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='num_outputs' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='num_types' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='num_attrs' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='shape_rule' type-id='b54ef3e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='kernel' type-id='b54ef3e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='gradient' type-id='c109a740' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='PT_Operand' type-id='0024cdff' id='7f150c16'/>
    <typedef-decl name='PT_UserArg' type-id='ec4947e7' id='40168aea'/>
    <typedef-decl name='PT_UserCall' type-id='88f5d669' id='54716e9e'/>
    <typedef-decl name='PT_UserGradient' type-id='b9c1b765' id='9dc5312e'/>
    <typedef-decl name='PT_UserOp' type-id='2d4af26a' id='fd15622d'/>
    <pointer-type-def type-id='7f150c16' size-in-bits='64' id='0ab87f17'/>
    <qualified-type-def type-id='4c5a75da' const='yes' id='06ff868a'/>
    <pointer-type-def type-id='06ff868a' size-in-bits='64' id='a440ede0'/>
    <qualified-type-def type-id='7f150c16' const='yes' id='43d01146'/>
    <pointer-type-def type-id='43d01146' size-in-bits='64' id='2c8b6d04'/>
    <qualified-type-def type-id='40168aea' const='yes' id='a209935a'/>
    <pointer-type-def type-id='a209935a' size-in-bits='64' id='85131950'/>
    <qualified-type-def type-id='54716e9e' const='yes' id='96184a4e'/>
    <pointer-type-def type-id='96184a4e' size-in-bits='64' id='ac3d1b6c'/>
    <qualified-type-def type-id='9dc5312e' const='yes' id='422d98de'/>
    <pointer-type-def type-id='422d98de' size-in-bits='64' id='21c7c81c'/>
    <qualified-type-def type-id='fd15622d' const='yes' id='2db93d7d'/>
    <pointer-type-def type-id='2db93d7d' size-in-bits='64' id='519b8ff5'/>
    <pointer-type-def type-id='38941c06' size-in-bits='64' id='b54ef3e8'/>
    <pointer-type-def type-id='5c12d076' size-in-bits='64' id='c109a740'/>
    <class-decl name='TFE_Context' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3b90e9'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa64974'/>
    <function-decl name='PT_RegisterOp' mangled-name='PT_RegisterOp' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_RegisterOp@@VERS_1.0'>
      <parameter type-id='519b8ff5'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_GetUserOp' mangled-name='PT_GetUserOp' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_GetUserOp@@VERS_1.0'>
      <parameter type-id='95e97e5e'/>
      <return type-id='519b8ff5'/>
    </function-decl>
    <function-type size-in-bits='64' id='38941c06'>
      <parameter type-id='ac3d1b6c'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='5c12d076'>
      <parameter type-id='21c7c81c'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='functions.c' language='LANG_C11'>
    <class-decl name='PT_FunctionInfo' size-in-bits='160' is-struct='yes' visibility='default' id='376b7c86'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='num_arguments' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='num_results' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='num_instructions' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='num_signatures' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='can_fail' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='returns_followed' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='PT_RecordingOptions' size-in-bits='192' is-struct='yes' visibility='default' id='932f03a9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='borrow_captures' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8'>
        <var-decl name='refuse_kept_tensors' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='undo_writes' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='on_stop' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='PT_FunctionInfo' type-id='376b7c86' id='31642909'/>
    <typedef-decl name='PT_RecordingOptions' type-id='932f03a9' id='b1512cea'/>
    <pointer-type-def type-id='31642909' size-in-bits='64' id='da552f8c'/>
    <qualified-type-def type-id='b1512cea' const='yes' id='18b06bda'/>
    <pointer-type-def type-id='18b06bda' size-in-bits='64' id='cdb9ead0'/>
    <class-decl name='PT_Function' is-struct='yes' visibility='default' is-declaration-only='yes' id='568523f8'/>
    <class-decl name='PT_Mode' is-struct='yes' visibility='default' is-declaration-only='yes' id='2de8bbeb'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa64975'/>
    <function-decl name='PT_BeginRecording' mangled-name='PT_BeginRecording' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_BeginRecording@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='cdb9ead0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_EndRecording' mangled-name='PT_EndRecording' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_EndRecording@@VERS_1.0'>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='8d6d892c'/>
    </function-decl>
    <function-decl name='PT_IsRecording' mangled-name='PT_IsRecording' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_IsRecording@@VERS_1.0'>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='PT_DeleteFunction' mangled-name='PT_DeleteFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_DeleteFunction@@VERS_1.0'>
      <parameter type-id='8d6d892c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_RunFunction' mangled-name='PT_RunFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_RunFunction@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_ReplayFunction' mangled-name='PT_ReplayFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_ReplayFunction@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='PT_FunctionsAgree' mangled-name='PT_FunctionsAgree' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_FunctionsAgree@@VERS_1.0'>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='PT_GetFunctionInfo' mangled-name='PT_GetFunctionInfo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_GetFunctionInfo@@VERS_1.0'>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='da552f8c'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_DescribeFunction' mangled-name='PT_DescribeFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_DescribeFunction@@VERS_1.0'>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='722f91d0'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='gradients.c' language='LANG_C11'>
    <enum-decl name='PT_Following' naming-typedef-id='20b63990' id='5daf87a4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_NOT_FOLLOWED' value='0'/>
      <enumerator name='PT_FOLLOWED_LEAF' value='1'/>
      <enumerator name='PT_FOLLOWED' value='2'/>
    </enum-decl>
    <typedef-decl name='PT_Following' type-id='5daf87a4' id='20b63990'/>
    <typedef-decl name='PT_GradientFunction' type-id='74f4274e' id='bcd56e31'/>
    <typedef-decl name='PT_Tape' type-id='1624bb6a' id='8136166d'/>
    <pointer-type-def type-id='8136166d' size-in-bits='64' id='93539e58'/>
    <pointer-type-def type-id='9b9bc504' size-in-bits='64' id='74f4274e'/>
    <class-decl name='PT_Mode' is-struct='yes' visibility='default' is-declaration-only='yes' id='2de8bbec'/>
    <class-decl name='PT_Tape' is-struct='yes' visibility='default' is-declaration-only='yes' id='1624bb6a'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa64976'/>
    <function-decl name='PT_NewTape' mangled-name='PT_NewTape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_NewTape@@VERS_1.0'>
      <parameter type-id='c894953d'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='93539e58'/>
    </function-decl>
    <function-decl name='PT_NewTapePause' mangled-name='PT_NewTapePause' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_NewTapePause@@VERS_1.0'>
      <parameter type-id='93539e58'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='93539e58'/>
    </function-decl>
    <function-decl name='PT_TapeSetOpen' mangled-name='PT_TapeSetOpen' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_TapeSetOpen@@VERS_1.0'>
      <parameter type-id='93539e58'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_DeleteTape' mangled-name='PT_DeleteTape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_DeleteTape@@VERS_1.0'>
      <parameter type-id='93539e58'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_TapeWatch' mangled-name='PT_TapeWatch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_TapeWatch@@VERS_1.0'>
      <parameter type-id='93539e58'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_GradientsFollow' mangled-name='PT_GradientsFollow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_GradientsFollow@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='20b63990'/>
    </function-decl>
    <function-decl name='PT_TapeGradient' mangled-name='PT_TapeGradient' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_TapeGradient@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='93539e58'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_TapeGradientWithGraph' mangled-name='PT_TapeGradientWithGraph' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_TapeGradientWithGraph@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='93539e58'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_Backward' mangled-name='PT_Backward' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_Backward@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_SetStopGradient' mangled-name='PT_SetStopGradient' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SetStopGradient@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_Grad' mangled-name='PT_Grad' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_Grad@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='PT_SetGrad' mangled-name='PT_SetGrad' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SetGrad@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_AddGradientHook' mangled-name='PT_AddGradientHook' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_AddGradientHook@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='bcd56e31'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b7f9d8e6'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='PT_RemoveGradientHook' mangled-name='PT_RemoveGradientHook' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_RemoveGradientHook@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_CustomGradient' mangled-name='PT_CustomGradient' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_CustomGradient@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='bcd56e31'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b7f9d8e6'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='9b9bc504'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='stored_functions.c' language='LANG_C11'>
    <class-decl name='PT_HandleData' size-in-bits='2112' is-struct='yes' visibility='default' id='22c3fd24'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='dtype' type-id='85096c0f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='num_dims' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dims' type-id='20db67e0' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='PT_HandleData' type-id='22c3fd24' id='a1974f33'/>
    <qualified-type-def type-id='8d6d892c' const='yes' id='5fc9e3d7'/>
    <pointer-type-def type-id='5fc9e3d7' size-in-bits='64' id='c7d1e747'/>
    <pointer-type-def type-id='a1974f33' size-in-bits='64' id='c2bbe212'/>
    <qualified-type-def type-id='c1c356a5' const='yes' id='be7c6ad5'/>
    <pointer-type-def type-id='be7c6ad5' size-in-bits='64' id='dcdc6f6d'/>
    <class-decl name='PT_Function' is-struct='yes' visibility='default' is-declaration-only='yes' id='568523f9'/>
    <function-decl name='PT_SaveFunction' mangled-name='PT_SaveFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SaveFunction@@VERS_1.0'>
      <parameter type-id='c7d1e747'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='dcdc6f6d'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_LoadFunction' mangled-name='PT_LoadFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_LoadFunction@@VERS_1.0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='8d6d892c'/>
    </function-decl>
    <function-decl name='PT_LoadFunctionFromMemory' mangled-name='PT_LoadFunctionFromMemory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_LoadFunctionFromMemory@@VERS_1.0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='8d6d892c'/>
    </function-decl>
    <function-decl name='PT_FunctionMetadata' mangled-name='PT_FunctionMetadata' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_FunctionMetadata@@VERS_1.0'>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='722f91d0'/>
    </function-decl>
    <function-decl name='PT_NextSignature' mangled-name='PT_NextSignature' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_NextSignature@@VERS_1.0'>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='8d6d892c'/>
    </function-decl>
    <function-decl name='PT_GetFunctionArgument' mangled-name='PT_GetFunctionArgument' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_GetFunctionArgument@@VERS_1.0'>
      <parameter type-id='bb1edb11'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='c2bbe212'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='resources.c' language='LANG_C11'>
    <qualified-type-def type-id='a1974f33' const='yes' id='2d11dbe3'/>
    <pointer-type-def type-id='2d11dbe3' size-in-bits='64' id='bc1cfd6b'/>
    <class-decl name='PT_Mode' is-struct='yes' visibility='default' is-declaration-only='yes' id='2de8bbed'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa64977'/>
    <function-decl name='PT_NewVariable' mangled-name='PT_NewVariable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_NewVariable@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='PT_GetHandleData' mangled-name='PT_GetHandleData' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_GetHandleData@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='c2bbe212'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_SetHandleData' mangled-name='PT_SetHandleData' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SetHandleData@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='bc1cfd6b'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='sparse_rows.c' language='LANG_C11'>
    <class-decl name='PT_Mode' is-struct='yes' visibility='default' is-declaration-only='yes' id='2de8bbee'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa64978'/>
    <function-decl name='PT_NewSelectedRows' mangled-name='PT_NewSelectedRows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_NewSelectedRows@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='PT_SelectedRows' mangled-name='PT_SelectedRows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SelectedRows@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='PT_UnmergedRows' mangled-name='PT_UnmergedRows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_UnmergedRows@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='tensor_data.c' language='LANG_C11'>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <class-decl name='PT_Mode' is-struct='yes' visibility='default' is-declaration-only='yes' id='2de8bbef'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa64979'/>
    <class-decl name='TF_Tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='5a7f0993'/>
    <function-decl name='TFE_NewTensorHandle' mangled-name='TFE_NewTensorHandle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_NewTensorHandle@@VERS_1.0'>
      <parameter type-id='d7d6afa4'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleResolve' mangled-name='TFE_TensorHandleResolve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleResolve@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='5f04c879'/>
    </function-decl>
    <function-decl name='PT_NewTensorHandle' mangled-name='PT_NewTensorHandle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_NewTensorHandle@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='85096c0f'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='PT_BorrowTensorHandle' mangled-name='PT_BorrowTensorHandle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_BorrowTensorHandle@@VERS_1.0'>
      <parameter type-id='85096c0f'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='336c2220'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='PT_TensorHandleSnapshot' mangled-name='PT_TensorHandleSnapshot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_TensorHandleSnapshot@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='PT_TensorHandleRead' mangled-name='PT_TensorHandleRead' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_TensorHandleRead@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='descriptions.c' language='LANG_C11'>
    <class-decl name='TF_Output' size-in-bits='128' is-struct='yes' visibility='default' id='6bb36425'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='oper' type-id='66318de9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='TF_Graph' type-id='6454a12d' id='d94eff9d'/>
    <typedef-decl name='TF_Operation' type-id='25b23832' id='68ed8bcc'/>
    <typedef-decl name='TF_OperationDescription' type-id='390dced5' id='065a3e86'/>
    <typedef-decl name='TF_Output' type-id='6bb36425' id='952d1aa2'/>
    <pointer-type-def type-id='d94eff9d' size-in-bits='64' id='1f130a6a'/>
    <pointer-type-def type-id='68ed8bcc' size-in-bits='64' id='66318de9'/>
    <pointer-type-def type-id='065a3e86' size-in-bits='64' id='0bb4cfa5'/>
    <qualified-type-def type-id='5f04c879' const='yes' id='355b8b96'/>
    <pointer-type-def type-id='355b8b96' size-in-bits='64' id='bb1cf8f4'/>
    <qualified-type-def type-id='952d1aa2' const='yes' id='cda50172'/>
    <pointer-type-def type-id='cda50172' size-in-bits='64' id='12c11d88'/>
    <qualified-type-def type-id='505bed1a' const='yes' id='53d0b9e5'/>
    <pointer-type-def type-id='53d0b9e5' size-in-bits='64' id='c09480dd'/>
    <class-decl name='TF_Graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='6454a12d'/>
    <class-decl name='TF_Operation' is-struct='yes' visibility='default' is-declaration-only='yes' id='25b23832'/>
    <class-decl name='TF_OperationDescription' is-struct='yes' visibility='default' is-declaration-only='yes' id='390dced5'/>
    <class-decl name='TF_Tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='5a7f0994'/>
    <function-decl name='TF_NewOperation' mangled-name='TF_NewOperation' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewOperation@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='0bb4cfa5'/>
    </function-decl>
    <function-decl name='TF_NewOperationLocked' mangled-name='TF_NewOperationLocked' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewOperationLocked@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='0bb4cfa5'/>
    </function-decl>
    <function-decl name='TF_AddInput' mangled-name='TF_AddInput' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_AddInput@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='952d1aa2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_AddInputList' mangled-name='TF_AddInputList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_AddInputList@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='12c11d88'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_AddControlInput' mangled-name='TF_AddControlInput' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_AddControlInput@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='66318de9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetDevice' mangled-name='TF_SetDevice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetDevice@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ColocateWith' mangled-name='TF_ColocateWith' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ColocateWith@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='66318de9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrString' mangled-name='TF_SetAttrString' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrString@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrStringList' mangled-name='TF_SetAttrStringList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrStringList@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7acd98a2'/>
      <parameter type-id='ee21e71c'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrInt' mangled-name='TF_SetAttrInt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrInt@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrIntList' mangled-name='TF_SetAttrIntList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrIntList@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrFloat' mangled-name='TF_SetAttrFloat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrFloat@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrFloatList' mangled-name='TF_SetAttrFloatList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrFloatList@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='bc47ccdc'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrBool' mangled-name='TF_SetAttrBool' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrBool@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='002ac4a6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrBoolList' mangled-name='TF_SetAttrBoolList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrBoolList@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='354f7eb9'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrType' mangled-name='TF_SetAttrType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrType@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='85096c0f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrTypeList' mangled-name='TF_SetAttrTypeList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrTypeList@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5d6a350f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrTensor' mangled-name='TF_SetAttrTensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrTensor@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5f04c879'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrTensorList' mangled-name='TF_SetAttrTensorList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrTensorList@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='bb1cf8f4'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrShape' mangled-name='TF_SetAttrShape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrShape@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrShapeList' mangled-name='TF_SetAttrShapeList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrShapeList@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c09480dd'/>
      <parameter type-id='6d60f45d'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrTensorShapeProto' mangled-name='TF_SetAttrTensorShapeProto' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrTensorShapeProto@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrTensorShapeProtoList' mangled-name='TF_SetAttrTensorShapeProtoList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrTensorShapeProtoList@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7acd98a2'/>
      <parameter type-id='ee21e71c'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrPlaceholder' mangled-name='TF_SetAttrPlaceholder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrPlaceholder@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrFuncName' mangled-name='TF_SetAttrFuncName' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrFuncName@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetAttrValueProto' mangled-name='TF_SetAttrValueProto' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetAttrValueProto@@VERS_1.0'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_FinishOperation' mangled-name='TF_FinishOperation' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_FinishOperation@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='66318de9'/>
    </function-decl>
    <function-decl name='TF_FinishOperationLocked' mangled-name='TF_FinishOperationLocked' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_FinishOperationLocked@tensorflow'>
      <parameter type-id='0bb4cfa5'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='66318de9'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='eager_extras.c' language='LANG_C11'>
    <pointer-type-def type-id='b77bdc37' size-in-bits='64' id='2363ae2b'/>
    <class-decl name='TFE_Context' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3b90ea'/>
    <class-decl name='TFE_ContextOptions' is-struct='yes' visibility='default' is-declaration-only='yes' id='63781f4e'/>
    <class-decl name='TFE_OpAttrs' is-struct='yes' visibility='default' is-declaration-only='yes' id='2ecc578d'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa6497a'/>
    <class-decl name='TF_Tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='5a7f0995'/>
    <function-decl name='TFE_ContextSetSoftDevicePlacement' mangled-name='TFE_ContextSetSoftDevicePlacement' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextSetSoftDevicePlacement@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='002ac4a6'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_HostAddressSpace' mangled-name='TFE_HostAddressSpace' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_HostAddressSpace@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='722f91d0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_GetContextId' mangled-name='TFE_GetContextId' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_GetContextId@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='TFE_ContextEnableGraphCollection' mangled-name='TFE_ContextEnableGraphCollection' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextEnableGraphCollection@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextDisableGraphCollection' mangled-name='TFE_ContextDisableGraphCollection' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextDisableGraphCollection@tensorflow'>
      <parameter type-id='3d312680'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextSetRunEagerOpAsFunction' mangled-name='TFE_ContextSetRunEagerOpAsFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextSetRunEagerOpAsFunction@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='002ac4a6'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextOptionsSetTfrt' mangled-name='TFE_ContextOptionsSetTfrt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextOptionsSetTfrt@@VERS_1.0'>
      <parameter type-id='7f51948a'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_RegisterLogListener' mangled-name='TF_RegisterLogListener' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_RegisterLogListener@@VERS_1.0'>
      <parameter type-id='2363ae2b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_AllocateHostTensor' mangled-name='TFE_AllocateHostTensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_AllocateHostTensor@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='85096c0f'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='5f04c879'/>
    </function-decl>
    <function-decl name='TFE_NewTensorHandleFromTensor' mangled-name='TFE_NewTensorHandleFromTensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_NewTensorHandleFromTensor@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='5f04c879'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleDeviceType' mangled-name='TFE_TensorHandleDeviceType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleDeviceType@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleDeviceID' mangled-name='TFE_TensorHandleDeviceID' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleDeviceID@tensorflow'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleGetStatus' mangled-name='TFE_TensorHandleGetStatus' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleGetStatus@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_TensorFromProto' mangled-name='TF_TensorFromProto' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_TensorFromProto@tensorflow'>
      <parameter type-id='dcdc6f6d'/>
      <parameter type-id='5f04c879'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpAttrsSerialize' mangled-name='TFE_OpAttrsSerialize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpAttrsSerialize@tensorflow'>
      <parameter type-id='9292b5f7'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='b77bdc37'>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='function_defs.c' language='LANG_C11'>
    <typedef-decl name='TF_Function' type-id='b5a18270' id='f46e0c8f'/>
    <typedef-decl name='TF_FunctionOptions' type-id='2567fc2e' id='2fa78e0b'/>
    <pointer-type-def type-id='f46e0c8f' size-in-bits='64' id='0abe9126'/>
    <pointer-type-def type-id='0abe9126' size-in-bits='64' id='f5fe55e4'/>
    <qualified-type-def type-id='f46e0c8f' const='yes' id='4e6769ff'/>
    <pointer-type-def type-id='4e6769ff' size-in-bits='64' id='41cb9a4f'/>
    <qualified-type-def type-id='2fa78e0b' const='yes' id='9fd4a7fb'/>
    <pointer-type-def type-id='9fd4a7fb' size-in-bits='64' id='6cc42e03'/>
    <qualified-type-def type-id='d94eff9d' const='yes' id='0336a7ad'/>
    <pointer-type-def type-id='0336a7ad' size-in-bits='64' id='9609b985'/>
    <qualified-type-def type-id='68ed8bcc' const='yes' id='1feabdbc'/>
    <pointer-type-def type-id='1feabdbc' size-in-bits='64' id='d4887322'/>
    <qualified-type-def type-id='d4887322' const='yes' id='b625882d'/>
    <pointer-type-def type-id='b625882d' size-in-bits='64' id='c4152305'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <class-decl name='TF_Function' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5a18270'/>
    <class-decl name='TF_FunctionOptions' is-struct='yes' visibility='default' is-declaration-only='yes' id='2567fc2e'/>
    <class-decl name='TF_Graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='6454a12e'/>
    <class-decl name='TF_Operation' is-struct='yes' visibility='default' is-declaration-only='yes' id='25b23833'/>
    <function-decl name='TF_GraphToFunctionWithControlOutputs' mangled-name='TF_GraphToFunctionWithControlOutputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphToFunctionWithControlOutputs@tensorflow'>
      <parameter type-id='9609b985'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='002ac4a6'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='c4152305'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='12c11d88'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='12c11d88'/>
      <parameter type-id='13956559'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='c4152305'/>
      <parameter type-id='13956559'/>
      <parameter type-id='6cc42e03'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0abe9126'/>
    </function-decl>
    <function-decl name='TF_GraphToFunction' mangled-name='TF_GraphToFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphToFunction@@VERS_1.0'>
      <parameter type-id='9609b985'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='002ac4a6'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='c4152305'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='12c11d88'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='12c11d88'/>
      <parameter type-id='13956559'/>
      <parameter type-id='6cc42e03'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0abe9126'/>
    </function-decl>
    <function-decl name='TF_FunctionImportFunctionDef' mangled-name='TF_FunctionImportFunctionDef' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_FunctionImportFunctionDef@@VERS_1.0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0abe9126'/>
    </function-decl>
    <function-decl name='TF_FunctionToFunctionDef' mangled-name='TF_FunctionToFunctionDef' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_FunctionToFunctionDef@tensorflow'>
      <parameter type-id='0abe9126'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_DeleteFunction' mangled-name='TF_DeleteFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteFunction@tensorflow'>
      <parameter type-id='0abe9126'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_FunctionName' mangled-name='TF_FunctionName' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_FunctionName@@VERS_1.0'>
      <parameter type-id='0abe9126'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TF_FunctionSetAttrValueProto' mangled-name='TF_FunctionSetAttrValueProto' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_FunctionSetAttrValueProto@@VERS_1.0'>
      <parameter type-id='0abe9126'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_FunctionGetAttrValueProto' mangled-name='TF_FunctionGetAttrValueProto' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_FunctionGetAttrValueProto@tensorflow'>
      <parameter type-id='0abe9126'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GraphCopyFunction' mangled-name='TF_GraphCopyFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphCopyFunction@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='41cb9a4f'/>
      <parameter type-id='41cb9a4f'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GraphNumFunctions' mangled-name='TF_GraphNumFunctions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphNumFunctions@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_GraphGetFunctions' mangled-name='TF_GraphGetFunctions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphGetFunctions@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='f5fe55e4'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='graph_gradients.c' language='LANG_C11'>
    <pointer-type-def type-id='952d1aa2' size-in-bits='64' id='2afbc365'/>
    <class-decl name='TF_Graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='6454a12f'/>
    <function-decl name='TF_AddGradientsWithPrefix' mangled-name='TF_AddGradientsWithPrefix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_AddGradientsWithPrefix@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='2afbc365'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='2afbc365'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='2afbc365'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='2afbc365'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_AddGradients' mangled-name='TF_AddGradients' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_AddGradients@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='2afbc365'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='2afbc365'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='2afbc365'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='2afbc365'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='graphs.c' language='LANG_C11'>
    <pointer-type-def type-id='5f04c879' size-in-bits='64' id='e7875aa9'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <class-decl name='TF_Graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='6454a130'/>
    <class-decl name='TF_Operation' is-struct='yes' visibility='default' is-declaration-only='yes' id='25b23834'/>
    <class-decl name='TF_Tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='5a7f0996'/>
    <function-decl name='TF_NewGraph' mangled-name='TF_NewGraph' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewGraph@@VERS_1.0'>
      <return type-id='1f130a6a'/>
    </function-decl>
    <function-decl name='TF_DeleteGraph' mangled-name='TF_DeleteGraph' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteGraph@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GraphOperationByName' mangled-name='TF_GraphOperationByName' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphOperationByName@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='80f4b756'/>
      <return type-id='66318de9'/>
    </function-decl>
    <function-decl name='TF_GraphNextOperation' mangled-name='TF_GraphNextOperation' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphNextOperation@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='78c01427'/>
      <return type-id='66318de9'/>
    </function-decl>
    <function-decl name='TF_GraphToGraphDef' mangled-name='TF_GraphToGraphDef' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphToGraphDef@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GraphVersions' mangled-name='TF_GraphVersions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphVersions@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GraphGetOpDef' mangled-name='TF_GraphGetOpDef' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphGetOpDef@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GraphGetTensorNumDims' mangled-name='TF_GraphGetTensorNumDims' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphGetTensorNumDims@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='952d1aa2'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_GraphGetTensorShape' mangled-name='TF_GraphGetTensorShape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphGetTensorShape@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='952d1aa2'/>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GraphSetTensorShape' mangled-name='TF_GraphSetTensorShape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphSetTensorShape@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='952d1aa2'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_TryEvaluateConstant' mangled-name='TF_TryEvaluateConstant' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_TryEvaluateConstant@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='952d1aa2'/>
      <parameter type-id='e7875aa9'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='002ac4a6'/>
    </function-decl>
    <function-decl name='TF_SetHandleShapeAndType' mangled-name='TF_SetHandleShapeAndType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetHandleShapeAndType@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='952d1aa2'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GetHandleShapeAndType' mangled-name='TF_GetHandleShapeAndType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GetHandleShapeAndType@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='952d1aa2'/>
      <return type-id='722f91d0'/>
    </function-decl>
    <function-decl name='TF_SetRequireShapeInferenceFns' mangled-name='TF_SetRequireShapeInferenceFns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetRequireShapeInferenceFns@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='imports.c' language='LANG_C11'>
    <typedef-decl name='TF_ImportGraphDefOptions' type-id='464b3308' id='e87602fd'/>
    <typedef-decl name='TF_ImportGraphDefResults' type-id='8737df14' id='0134df7d'/>
    <pointer-type-def type-id='e87602fd' size-in-bits='64' id='d3eebb8e'/>
    <pointer-type-def type-id='0134df7d' size-in-bits='64' id='3c88cf52'/>
    <pointer-type-def type-id='66318de9' size-in-bits='64' id='a30229f9'/>
    <pointer-type-def type-id='a30229f9' size-in-bits='64' id='6f67d729'/>
    <pointer-type-def type-id='2afbc365' size-in-bits='64' id='f954755d'/>
    <qualified-type-def type-id='e87602fd' const='yes' id='ea1e2acd'/>
    <pointer-type-def type-id='ea1e2acd' size-in-bits='64' id='747d89a5'/>
    <pointer-type-def type-id='80f4b756' size-in-bits='64' id='7d3cd834'/>
    <pointer-type-def type-id='7d3cd834' size-in-bits='64' id='44c8373a'/>
    <pointer-type-def type-id='7292109c' size-in-bits='64' id='11f04e82'/>
    <class-decl name='TF_Graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='6454a131'/>
    <class-decl name='TF_ImportGraphDefOptions' is-struct='yes' visibility='default' is-declaration-only='yes' id='464b3308'/>
    <class-decl name='TF_ImportGraphDefResults' is-struct='yes' visibility='default' is-declaration-only='yes' id='8737df14'/>
    <class-decl name='TF_Operation' is-struct='yes' visibility='default' is-declaration-only='yes' id='25b23835'/>
    <function-decl name='TF_NewImportGraphDefOptions' mangled-name='TF_NewImportGraphDefOptions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewImportGraphDefOptions@@VERS_1.0'>
      <return type-id='d3eebb8e'/>
    </function-decl>
    <function-decl name='TF_DeleteImportGraphDefOptions' mangled-name='TF_DeleteImportGraphDefOptions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteImportGraphDefOptions@@VERS_1.0'>
      <parameter type-id='d3eebb8e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefOptionsSetPrefix' mangled-name='TF_ImportGraphDefOptionsSetPrefix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefOptionsSetPrefix@@VERS_1.0'>
      <parameter type-id='d3eebb8e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefOptionsSetDefaultDevice' mangled-name='TF_ImportGraphDefOptionsSetDefaultDevice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefOptionsSetDefaultDevice@tensorflow'>
      <parameter type-id='d3eebb8e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefOptionsSetUniquifyNames' mangled-name='TF_ImportGraphDefOptionsSetUniquifyNames' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefOptionsSetUniquifyNames@tensorflow'>
      <parameter type-id='d3eebb8e'/>
      <parameter type-id='002ac4a6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefOptionsSetUniquifyPrefix' mangled-name='TF_ImportGraphDefOptionsSetUniquifyPrefix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefOptionsSetUniquifyPrefix@tensorflow'>
      <parameter type-id='d3eebb8e'/>
      <parameter type-id='002ac4a6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefOptionsAddInputMapping' mangled-name='TF_ImportGraphDefOptionsAddInputMapping' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefOptionsAddInputMapping@tensorflow'>
      <parameter type-id='d3eebb8e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='952d1aa2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefOptionsRemapControlDependency' mangled-name='TF_ImportGraphDefOptionsRemapControlDependency' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefOptionsRemapControlDependency@tensorflow'>
      <parameter type-id='d3eebb8e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='66318de9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefOptionsAddControlDependency' mangled-name='TF_ImportGraphDefOptionsAddControlDependency' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefOptionsAddControlDependency@@VERS_1.0'>
      <parameter type-id='d3eebb8e'/>
      <parameter type-id='66318de9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefOptionsAddReturnOutput' mangled-name='TF_ImportGraphDefOptionsAddReturnOutput' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefOptionsAddReturnOutput@@VERS_1.0'>
      <parameter type-id='d3eebb8e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefOptionsAddReturnOperation' mangled-name='TF_ImportGraphDefOptionsAddReturnOperation' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefOptionsAddReturnOperation@@VERS_1.0'>
      <parameter type-id='d3eebb8e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefOptionsNumReturnOutputs' mangled-name='TF_ImportGraphDefOptionsNumReturnOutputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefOptionsNumReturnOutputs@@VERS_1.0'>
      <parameter type-id='747d89a5'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefOptionsNumReturnOperations' mangled-name='TF_ImportGraphDefOptionsNumReturnOperations' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefOptionsNumReturnOperations@tensorflow'>
      <parameter type-id='747d89a5'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_GraphImportGraphDef' mangled-name='TF_GraphImportGraphDef' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphImportGraphDef@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='dcdc6f6d'/>
      <parameter type-id='747d89a5'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GraphImportGraphDefWithReturnOutputs' mangled-name='TF_GraphImportGraphDefWithReturnOutputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphImportGraphDefWithReturnOutputs@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='dcdc6f6d'/>
      <parameter type-id='747d89a5'/>
      <parameter type-id='2afbc365'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GraphImportGraphDefWithResults' mangled-name='TF_GraphImportGraphDefWithResults' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphImportGraphDefWithResults@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='dcdc6f6d'/>
      <parameter type-id='747d89a5'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='3c88cf52'/>
    </function-decl>
    <function-decl name='TF_DeleteImportGraphDefResults' mangled-name='TF_DeleteImportGraphDefResults' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteImportGraphDefResults@@VERS_1.0'>
      <parameter type-id='3c88cf52'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefResultsReturnOutputs' mangled-name='TF_ImportGraphDefResultsReturnOutputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefResultsReturnOutputs@tensorflow'>
      <parameter type-id='3c88cf52'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='f954755d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefResultsReturnOperations' mangled-name='TF_ImportGraphDefResultsReturnOperations' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefResultsReturnOperations@@VERS_1.0'>
      <parameter type-id='3c88cf52'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='6f67d729'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ImportGraphDefResultsMissingUnusedInputMappings' mangled-name='TF_ImportGraphDefResultsMissingUnusedInputMappings' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ImportGraphDefResultsMissingUnusedInputMappings@tensorflow'>
      <parameter type-id='3c88cf52'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='44c8373a'/>
      <parameter type-id='11f04e82'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='op_lists.c' language='LANG_C11'>
    <typedef-decl name='TF_ApiDefMap' type-id='8205f93f' id='b2c00572'/>
    <pointer-type-def type-id='b2c00572' size-in-bits='64' id='141299d7'/>
    <class-decl name='TF_ApiDefMap' is-struct='yes' visibility='default' is-declaration-only='yes' id='8205f93f'/>
    <function-decl name='TF_GetAllOpList' mangled-name='TF_GetAllOpList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GetAllOpList@tensorflow'>
      <return type-id='722f91d0'/>
    </function-decl>
    <function-decl name='TF_GetAllRegisteredKernels' mangled-name='TF_GetAllRegisteredKernels' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GetAllRegisteredKernels@tensorflow'>
      <parameter type-id='d1b9f438'/>
      <return type-id='722f91d0'/>
    </function-decl>
    <function-decl name='TF_GetRegisteredKernelsForOp' mangled-name='TF_GetRegisteredKernelsForOp' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GetRegisteredKernelsForOp@tensorflow'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='722f91d0'/>
    </function-decl>
    <function-decl name='TF_NewApiDefMap' mangled-name='TF_NewApiDefMap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewApiDefMap@tensorflow'>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='141299d7'/>
    </function-decl>
    <function-decl name='TF_DeleteApiDefMap' mangled-name='TF_DeleteApiDefMap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteApiDefMap@@VERS_1.0'>
      <parameter type-id='141299d7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ApiDefMapGet' mangled-name='TF_ApiDefMapGet' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ApiDefMapGet@@VERS_1.0'>
      <parameter type-id='141299d7'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='722f91d0'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='operation_attrs.c' language='LANG_C11'>
    <class-decl name='TF_AttrMetadata' size-in-bits='256' is-struct='yes' visibility='default' id='9e255156'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='is_list' type-id='002ac4a6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='list_size' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='type' type-id='a7d1ccc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='total_size' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='TF_AttrMetadata' type-id='9e255156' id='b9dbe97d'/>
    <pointer-type-def type-id='722f91d0' size-in-bits='64' id='bae2cc8e'/>
    <pointer-type-def type-id='85096c0f' size-in-bits='64' id='c93b617e'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <pointer-type-def type-id='cb785ebf' size-in-bits='64' id='e37ce48f'/>
    <class-decl name='TF_Operation' is-struct='yes' visibility='default' is-declaration-only='yes' id='25b23836'/>
    <class-decl name='TF_Tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='5a7f0997'/>
    <function-decl name='TF_OperationGetAttrMetadata' mangled-name='TF_OperationGetAttrMetadata' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrMetadata@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='b9dbe97d'/>
    </function-decl>
    <function-decl name='TF_OperationGetNumAttrs' mangled-name='TF_OperationGetNumAttrs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetNumAttrs@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrNameLength' mangled-name='TF_OperationGetAttrNameLength' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrNameLength@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrName' mangled-name='TF_OperationGetAttrName' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrName@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrString' mangled-name='TF_OperationGetAttrString' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrString@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrStringList' mangled-name='TF_OperationGetAttrStringList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrStringList@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrInt' mangled-name='TF_OperationGetAttrInt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrInt@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrIntList' mangled-name='TF_OperationGetAttrIntList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrIntList@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrFloat' mangled-name='TF_OperationGetAttrFloat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrFloat@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='361f7a7d'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrFloatList' mangled-name='TF_OperationGetAttrFloatList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrFloatList@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='361f7a7d'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrBool' mangled-name='TF_OperationGetAttrBool' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrBool@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='cf536864'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrBoolList' mangled-name='TF_OperationGetAttrBoolList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrBoolList@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='cf536864'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrType' mangled-name='TF_OperationGetAttrType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrType@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c93b617e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrTypeList' mangled-name='TF_OperationGetAttrTypeList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrTypeList@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c93b617e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrShape' mangled-name='TF_OperationGetAttrShape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrShape@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrShapeList' mangled-name='TF_OperationGetAttrShapeList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrShapeList@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='e37ce48f'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrTensor' mangled-name='TF_OperationGetAttrTensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrTensor@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='e7875aa9'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrTensorList' mangled-name='TF_OperationGetAttrTensorList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrTensorList@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='e7875aa9'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrTensorShapeProto' mangled-name='TF_OperationGetAttrTensorShapeProto' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrTensorShapeProto@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrTensorShapeProtoList' mangled-name='TF_OperationGetAttrTensorShapeProtoList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrTensorShapeProtoList@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='bae2cc8e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationGetAttrValueProto' mangled-name='TF_OperationGetAttrValueProto' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetAttrValueProto@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='operations.c' language='LANG_C11'>
    <pointer-type-def type-id='adba6bfd' size-in-bits='64' id='a5cd8bea'/>
    <class-decl name='TF_Operation' is-struct='yes' visibility='default' is-declaration-only='yes' id='25b23837'/>
    <function-decl name='TF_OperationName' mangled-name='TF_OperationName' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationName@tensorflow'>
      <parameter type-id='66318de9'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TF_OperationOpType' mangled-name='TF_OperationOpType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationOpType@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TF_OperationDevice' mangled-name='TF_OperationDevice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationDevice@tensorflow'>
      <parameter type-id='66318de9'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TF_OperationNumInputs' mangled-name='TF_OperationNumInputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationNumInputs@tensorflow'>
      <parameter type-id='66318de9'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_OperationNumOutputs' mangled-name='TF_OperationNumOutputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationNumOutputs@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_OperationInputType' mangled-name='TF_OperationInputType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationInputType@tensorflow'>
      <parameter type-id='adba6bfd'/>
      <return type-id='85096c0f'/>
    </function-decl>
    <function-decl name='TF_OperationOutputType' mangled-name='TF_OperationOutputType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationOutputType@@VERS_1.0'>
      <parameter type-id='952d1aa2'/>
      <return type-id='85096c0f'/>
    </function-decl>
    <function-decl name='TF_OperationInputListLength' mangled-name='TF_OperationInputListLength' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationInputListLength@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_OperationOutputListLength' mangled-name='TF_OperationOutputListLength' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationOutputListLength@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_OperationInput' mangled-name='TF_OperationInput' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationInput@tensorflow'>
      <parameter type-id='adba6bfd'/>
      <return type-id='952d1aa2'/>
    </function-decl>
    <function-decl name='TF_OperationAllInputs' mangled-name='TF_OperationAllInputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationAllInputs@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='2afbc365'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_OperationOutputConsumers' mangled-name='TF_OperationOutputConsumers' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationOutputConsumers@@VERS_1.0'>
      <parameter type-id='952d1aa2'/>
      <parameter type-id='a5cd8bea'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_OperationOutputNumConsumers' mangled-name='TF_OperationOutputNumConsumers' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationOutputNumConsumers@tensorflow'>
      <parameter type-id='952d1aa2'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_OperationGetControlInputs' mangled-name='TF_OperationGetControlInputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetControlInputs@@VERS_1.0'>
      <parameter type-id='66318de9'/>
      <parameter type-id='a30229f9'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_OperationNumControlInputs' mangled-name='TF_OperationNumControlInputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationNumControlInputs@tensorflow'>
      <parameter type-id='66318de9'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_OperationGetControlOutputs' mangled-name='TF_OperationGetControlOutputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationGetControlOutputs@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='a30229f9'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_OperationNumControlOutputs' mangled-name='TF_OperationNumControlOutputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationNumControlOutputs@tensorflow'>
      <parameter type-id='66318de9'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TF_OperationToNodeDef' mangled-name='TF_OperationToNodeDef' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_OperationToNodeDef@tensorflow'>
      <parameter type-id='66318de9'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='out_of_scope.c' language='LANG_C11'>
    <typedef-decl name='TF_Library' type-id='f016a783' id='e909c492'/>
    <typedef-decl name='TF_Server' type-id='2f4b3c93' id='5f73bb24'/>
    <typedef-decl name='TF_SessionOptions' type-id='1a688eaa' id='44fbe0c1'/>
    <pointer-type-def type-id='e909c492' size-in-bits='64' id='296a9323'/>
    <pointer-type-def type-id='5f73bb24' size-in-bits='64' id='bae3a5f3'/>
    <qualified-type-def type-id='44fbe0c1' const='yes' id='579a3131'/>
    <pointer-type-def type-id='579a3131' size-in-bits='64' id='02bb4d81'/>
    <class-decl name='TFE_Context' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3b90eb'/>
    <class-decl name='TF_ApiDefMap' is-struct='yes' visibility='default' is-declaration-only='yes' id='8205f940'/>
    <class-decl name='TF_Graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='6454a132'/>
    <class-decl name='TF_ImportGraphDefOptions' is-struct='yes' visibility='default' is-declaration-only='yes' id='464b3309'/>
    <class-decl name='TF_ImportGraphDefResults' is-struct='yes' visibility='default' is-declaration-only='yes' id='8737df15'/>
    <class-decl name='TF_Library' is-struct='yes' visibility='default' is-declaration-only='yes' id='f016a783'/>
    <class-decl name='TF_Server' is-struct='yes' visibility='default' is-declaration-only='yes' id='2f4b3c93'/>
    <class-decl name='TF_SessionOptions' is-struct='yes' visibility='default' is-declaration-only='yes' id='1a688eaa'/>
    <function-decl name='TF_NewServer' mangled-name='TF_NewServer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewServer@tensorflow'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='bae3a5f3'/>
    </function-decl>
    <function-decl name='TF_ServerStart' mangled-name='TF_ServerStart' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ServerStart@@VERS_1.0'>
      <parameter type-id='bae3a5f3'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ServerStop' mangled-name='TF_ServerStop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ServerStop@@VERS_1.0'>
      <parameter type-id='bae3a5f3'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ServerJoin' mangled-name='TF_ServerJoin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ServerJoin@@VERS_1.0'>
      <parameter type-id='bae3a5f3'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ServerTarget' mangled-name='TF_ServerTarget' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ServerTarget@tensorflow'>
      <parameter type-id='bae3a5f3'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TF_DeleteServer' mangled-name='TF_DeleteServer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteServer@@VERS_1.0'>
      <parameter type-id='bae3a5f3'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_Reset' mangled-name='TF_Reset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_Reset@tensorflow'>
      <parameter type-id='02bb4d81'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextSetServerDefWithTimeout' mangled-name='TFE_ContextSetServerDefWithTimeout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextSetServerDefWithTimeout@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextSetServerDefWithTimeoutAndRetries' mangled-name='TFE_ContextSetServerDefWithTimeoutAndRetries' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextSetServerDefWithTimeoutAndRetries@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='c894953d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextUpdateServerDef' mangled-name='TFE_ContextUpdateServerDef' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextUpdateServerDef@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextUpdateServerDefWithTimeout' mangled-name='TFE_ContextUpdateServerDefWithTimeout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextUpdateServerDefWithTimeout@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_InitializeLocalOnlyContext' mangled-name='TFE_InitializeLocalOnlyContext' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_InitializeLocalOnlyContext@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextCheckAlive' mangled-name='TFE_ContextCheckAlive' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextCheckAlive@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='TFE_InsertConfigKeyValue' mangled-name='TFE_InsertConfigKeyValue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_InsertConfigKeyValue@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_GetConfigKeyValue' mangled-name='TFE_GetConfigKeyValue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_GetConfigKeyValue@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_DeleteConfigKeyValue' mangled-name='TFE_DeleteConfigKeyValue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_DeleteConfigKeyValue@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ReportErrorToCluster' mangled-name='TFE_ReportErrorToCluster' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ReportErrorToCluster@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_WaitAtBarrier' mangled-name='TFE_WaitAtBarrier' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_WaitAtBarrier@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_GetTaskStates' mangled-name='TFE_GetTaskStates' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_GetTaskStates@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='dcdc6f6d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextSetServerDef' mangled-name='TFE_ContextSetServerDef' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextSetServerDef@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_LoadLibrary' mangled-name='TF_LoadLibrary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_LoadLibrary@tensorflow'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='296a9323'/>
    </function-decl>
    <function-decl name='TF_GetOpList' mangled-name='TF_GetOpList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GetOpList@tensorflow'>
      <parameter type-id='296a9323'/>
      <return type-id='c1c356a5'/>
    </function-decl>
    <function-decl name='TF_DeleteLibraryHandle' mangled-name='TF_DeleteLibraryHandle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteLibraryHandle@tensorflow'>
      <parameter type-id='296a9323'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_RegisterFilesystemPlugin' mangled-name='TF_RegisterFilesystemPlugin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_RegisterFilesystemPlugin@tensorflow'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GraphImportGraphDefWithResultsNoSerialization' mangled-name='TF_GraphImportGraphDefWithResultsNoSerialization' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GraphImportGraphDefWithResultsNoSerialization@tensorflow'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='dcdc6f6d'/>
      <parameter type-id='747d89a5'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='3c88cf52'/>
    </function-decl>
    <function-decl name='TF_ApiDefMapPut' mangled-name='TF_ApiDefMapPut' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ApiDefMapPut@@VERS_1.0'>
      <parameter type-id='141299d7'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_GetExecutedOpNames' mangled-name='TFE_GetExecutedOpNames' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_GetExecutedOpNames@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextSetJitCompileRewrite' mangled-name='TFE_ContextSetJitCompileRewrite' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextSetJitCompileRewrite@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='002ac4a6'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_SetLogicalCpuDevices' mangled-name='TFE_SetLogicalCpuDevices' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_SetLogicalCpuDevices@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='while_loops.c' language='LANG_C11'>
    <class-decl name='TF_WhileParams' size-in-bits='576' is-struct='yes' visibility='default' id='3fc3c8db'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='ninputs' type-id='2448a865' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cond_graph' type-id='3fc52435' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cond_inputs' type-id='64d7675b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cond_output' type-id='952d1aa2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='body_graph' type-id='3fc52435' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='body_inputs' type-id='64d7675b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='body_outputs' type-id='e869365a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='TF_WhileParams' type-id='3fc3c8db' id='50c64926'/>
    <qualified-type-def type-id='1f130a6a' const='yes' id='3fc52435'/>
    <qualified-type-def type-id='2afbc365' const='yes' id='e869365a'/>
    <qualified-type-def type-id='12c11d88' const='yes' id='64d7675b'/>
    <qualified-type-def type-id='50c64926' const='yes' id='eebf0df6'/>
    <pointer-type-def type-id='eebf0df6' size-in-bits='64' id='b2c2d154'/>
    <class-decl name='TF_Graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='6454a133'/>
    <function-decl name='TF_NewWhile' mangled-name='TF_NewWhile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewWhile@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='2afbc365'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='50c64926'/>
    </function-decl>
    <function-decl name='TF_AbortWhile' mangled-name='TF_AbortWhile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_AbortWhile@tensorflow'>
      <parameter type-id='b2c2d154'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_FinishWhile' mangled-name='TF_FinishWhile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_FinishWhile@@VERS_1.0'>
      <parameter type-id='b2c2d154'/>
      <parameter type-id='d1b9f438'/>
      <parameter type-id='2afbc365'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='attr_proto.c' language='LANG_C11'>
    <class-decl name='TFE_Op' is-struct='yes' visibility='default' is-declaration-only='yes' id='df376228'/>
    <function-decl name='TFE_OpSetAttrValueProto' mangled-name='TFE_OpSetAttrValueProto' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetAttrValueProto@tensorflow'>
      <parameter type-id='6408d8a1'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='config_proto.c' language='LANG_C11'>
    <class-decl name='TFE_ContextOptions' is-struct='yes' visibility='default' is-declaration-only='yes' id='63781f4f'/>
    <function-decl name='TFE_ContextOptionsSetConfig' mangled-name='TFE_ContextOptionsSetConfig' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextOptionsSetConfig@tensorflow'>
      <parameter type-id='7f51948a'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='eager_functions.c' language='LANG_C11'>
    <class-decl name='TFE_Context' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3b90ec'/>
    <class-decl name='TF_Function' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5a18271'/>
    <function-decl name='TFE_ContextAddFunction' mangled-name='TFE_ContextAddFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextAddFunction@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='0abe9126'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextAddFunctionDef' mangled-name='TFE_ContextAddFunctionDef' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextAddFunctionDef@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextRemoveFunction' mangled-name='TFE_ContextRemoveFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextRemoveFunction@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextHasFunction' mangled-name='TFE_ContextHasFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextHasFunction@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <return type-id='002ac4a6'/>
    </function-decl>
    <function-decl name='TFE_ContextGetFunction' mangled-name='TFE_ContextGetFunction' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextGetFunction@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0abe9126'/>
    </function-decl>
    <function-decl name='TFE_ContextGetFunctionDef' mangled-name='TFE_ContextGetFunctionDef' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextGetFunctionDef@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextGetGraphDebugInfo' mangled-name='TFE_ContextGetGraphDebugInfo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextGetGraphDebugInfo@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextExportRunMetadata' mangled-name='TFE_ContextExportRunMetadata' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextExportRunMetadata@tensorflow'>
      <parameter type-id='3d312680'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextEnableRunMetadata' mangled-name='TFE_ContextEnableRunMetadata' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextEnableRunMetadata@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextDisableRunMetadata' mangled-name='TFE_ContextDisableRunMetadata' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextDisableRunMetadata@tensorflow'>
      <parameter type-id='3d312680'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextStartStep' mangled-name='TFE_ContextStartStep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextStartStep@tensorflow'>
      <parameter type-id='3d312680'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_ContextEndStep' mangled-name='TFE_ContextEndStep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_ContextEndStep@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='handle_calls.c' language='LANG_C11'>
    <typedef-decl name='TF_Session' type-id='1ad82a54' id='b6f3f4d9'/>
    <pointer-type-def type-id='b6f3f4d9' size-in-bits='64' id='8d8a5852'/>
    <class-decl name='PT_Mode' is-struct='yes' visibility='default' is-declaration-only='yes' id='2de8bbf0'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa6497b'/>
    <class-decl name='TF_Session' is-struct='yes' visibility='default' is-declaration-only='yes' id='1ad82a54'/>
    <function-decl name='PT_SessionRun' mangled-name='PT_SessionRun' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SessionRun@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='8d8a5852'/>
      <parameter type-id='13956559'/>
      <parameter type-id='84cbfeed'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='13956559'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_SessionPrepare' mangled-name='PT_SessionPrepare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SessionPrepare@@VERS_1.0'>
      <parameter type-id='8d8a5852'/>
      <parameter type-id='13956559'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='13956559'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='13956559'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_SessionResources' mangled-name='PT_SessionResources' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SessionResources@@VERS_1.0'>
      <parameter type-id='8d8a5852'/>
      <parameter type-id='13956559'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='options.c' language='LANG_C11'>
    <pointer-type-def type-id='44fbe0c1' size-in-bits='64' id='546ad388'/>
    <class-decl name='TF_SessionOptions' is-struct='yes' visibility='default' is-declaration-only='yes' id='1a688eab'/>
    <function-decl name='TF_NewSessionOptions' mangled-name='TF_NewSessionOptions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewSessionOptions@@VERS_1.0'>
      <return type-id='546ad388'/>
    </function-decl>
    <function-decl name='TF_DeleteSessionOptions' mangled-name='TF_DeleteSessionOptions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteSessionOptions@tensorflow'>
      <parameter type-id='546ad388'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetTarget' mangled-name='TF_SetTarget' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetTarget@tensorflow'>
      <parameter type-id='546ad388'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SetConfig' mangled-name='TF_SetConfig' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SetConfig@tensorflow'>
      <parameter type-id='546ad388'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='partial_runs.c' language='LANG_C11'>
    <function-decl name='TF_DeletePRunHandle' mangled-name='TF_DeletePRunHandle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeletePRunHandle@tensorflow'>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='saved_model.c' language='LANG_C11'>
    <class-decl name='TF_Graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='6454a134'/>
    <class-decl name='TF_Session' is-struct='yes' visibility='default' is-declaration-only='yes' id='1ad82a55'/>
    <class-decl name='TF_SessionOptions' is-struct='yes' visibility='default' is-declaration-only='yes' id='1a688eac'/>
    <function-decl name='TF_LoadSessionFromSavedModel' mangled-name='TF_LoadSessionFromSavedModel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_LoadSessionFromSavedModel@tensorflow'>
      <parameter type-id='02bb4d81'/>
      <parameter type-id='dcdc6f6d'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='13956559'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='8d8a5852'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='session_calls.c' language='LANG_C11'>
    <typedef-decl name='TF_DeprecatedSession' type-id='ab8d5613' id='f17f337a'/>
    <pointer-type-def type-id='f17f337a' size-in-bits='64' id='0392d393'/>
    <class-decl name='TF_DeprecatedSession' is-struct='yes' visibility='default' is-declaration-only='yes' id='ab8d5613'/>
    <class-decl name='TF_DeviceList' is-struct='yes' visibility='default' is-declaration-only='yes' id='ce846f7f'/>
    <class-decl name='TF_Graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='6454a135'/>
    <class-decl name='TF_Session' is-struct='yes' visibility='default' is-declaration-only='yes' id='1ad82a56'/>
    <class-decl name='TF_SessionOptions' is-struct='yes' visibility='default' is-declaration-only='yes' id='1a688ead'/>
    <class-decl name='TF_Tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='5a7f0998'/>
    <function-decl name='TF_NewSession' mangled-name='TF_NewSession' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewSession@@VERS_1.0'>
      <parameter type-id='1f130a6a'/>
      <parameter type-id='02bb4d81'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='8d8a5852'/>
    </function-decl>
    <function-decl name='TF_CloseSession' mangled-name='TF_CloseSession' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_CloseSession@@VERS_1.0'>
      <parameter type-id='8d8a5852'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_DeleteSession' mangled-name='TF_DeleteSession' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteSession@tensorflow'>
      <parameter type-id='8d8a5852'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_ExtendSession' mangled-name='TF_ExtendSession' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ExtendSession@tensorflow'>
      <parameter type-id='8d8a5852'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SessionListDevices' mangled-name='TF_SessionListDevices' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SessionListDevices@tensorflow'>
      <parameter type-id='8d8a5852'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='a6303da4'/>
    </function-decl>
    <function-decl name='TF_SessionRun' mangled-name='TF_SessionRun' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SessionRun@tensorflow'>
      <parameter type-id='8d8a5852'/>
      <parameter type-id='dcdc6f6d'/>
      <parameter type-id='12c11d88'/>
      <parameter type-id='bb1cf8f4'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='12c11d88'/>
      <parameter type-id='e7875aa9'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='c4152305'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SessionPRunSetup' mangled-name='TF_SessionPRunSetup' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SessionPRunSetup@tensorflow'>
      <parameter type-id='8d8a5852'/>
      <parameter type-id='12c11d88'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='12c11d88'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='c4152305'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_SessionPRun' mangled-name='TF_SessionPRun' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_SessionPRun@tensorflow'>
      <parameter type-id='8d8a5852'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='12c11d88'/>
      <parameter type-id='bb1cf8f4'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='12c11d88'/>
      <parameter type-id='e7875aa9'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='c4152305'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_NewDeprecatedSession' mangled-name='TF_NewDeprecatedSession' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewDeprecatedSession@tensorflow'>
      <parameter type-id='02bb4d81'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0392d393'/>
    </function-decl>
    <function-decl name='TF_CloseDeprecatedSession' mangled-name='TF_CloseDeprecatedSession' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_CloseDeprecatedSession@@VERS_1.0'>
      <parameter type-id='0392d393'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_DeleteDeprecatedSession' mangled-name='TF_DeleteDeprecatedSession' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteDeprecatedSession@tensorflow'>
      <parameter type-id='0392d393'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_DeprecatedSessionListDevices' mangled-name='TF_DeprecatedSessionListDevices' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeprecatedSessionListDevices@tensorflow'>
      <parameter type-id='0392d393'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='a6303da4'/>
    </function-decl>
    <function-decl name='TF_ExtendGraph' mangled-name='TF_ExtendGraph' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_ExtendGraph@@VERS_1.0'>
      <parameter type-id='0392d393'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_Run' mangled-name='TF_Run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_Run@@VERS_1.0'>
      <parameter type-id='0392d393'/>
      <parameter type-id='dcdc6f6d'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='e7875aa9'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='e7875aa9'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='722f91d0'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_PRunSetup' mangled-name='TF_PRunSetup' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_PRunSetup@tensorflow'>
      <parameter type-id='0392d393'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_PRun' mangled-name='TF_PRun' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_PRun@tensorflow'>
      <parameter type-id='0392d393'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='e7875aa9'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='e7875aa9'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7d3cd834'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='unity_0_c.c' language='LANG_C11'>
    <class-decl name='PT_TensorInfo' size-in-bits='4352' is-struct='yes' visibility='default' id='de3f615f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='dtype' type-id='85096c0f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='num_dims' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='num_elements' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='stop_gradient' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='is_leaf' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='208'>
        <var-decl name='read_only' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='dims' type-id='20db67e0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='strides' type-id='20db67e0' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='PT_PreparedOp' type-id='35a88e48' id='3b511fa7'/>
    <typedef-decl name='PT_TensorInfo' type-id='de3f615f' id='a4ce58b0'/>
    <pointer-type-def type-id='9515ceda' size-in-bits='64' id='64dce051'/>
    <pointer-type-def type-id='3b511fa7' size-in-bits='64' id='001e86ce'/>
    <qualified-type-def type-id='93539e58' const='yes' id='95edf5eb'/>
    <pointer-type-def type-id='95edf5eb' size-in-bits='64' id='c699ded3'/>
    <pointer-type-def type-id='a4ce58b0' size-in-bits='64' id='15035bd7'/>
    <qualified-type-def type-id='3b511fa7' const='yes' id='51b5ead7'/>
    <pointer-type-def type-id='51b5ead7' size-in-bits='64' id='9e60ec47'/>
    <class-decl name='PT_Mode' is-struct='yes' visibility='default' is-declaration-only='yes' id='2de8bbf1'/>
    <class-decl name='PT_PreparedOp' is-struct='yes' visibility='default' is-declaration-only='yes' id='35a88e48'/>
    <class-decl name='PT_Tape' is-struct='yes' visibility='default' is-declaration-only='yes' id='1624bb6b'/>
    <class-decl name='TFE_CancellationManager' is-struct='yes' visibility='default' is-declaration-only='yes' id='89183fe8'/>
    <class-decl name='TFE_Context' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3b90ed'/>
    <class-decl name='TFE_Executor' is-struct='yes' visibility='default' is-declaration-only='yes' id='c2fbcf37'/>
    <class-decl name='TFE_Op' is-struct='yes' visibility='default' is-declaration-only='yes' id='df376229'/>
    <class-decl name='TFE_TensorHandle' is-struct='yes' visibility='default' is-declaration-only='yes' id='6aa6497c'/>
    <function-decl name='PT_NewMode' mangled-name='PT_NewMode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_NewMode@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c699ded3'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='64dce051'/>
    </function-decl>
    <function-decl name='PT_NewScheduledMode' mangled-name='PT_NewScheduledMode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_NewScheduledMode@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='cb56759c'/>
      <parameter type-id='eca2cb8f'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='64dce051'/>
    </function-decl>
    <function-decl name='PT_DeleteMode' mangled-name='PT_DeleteMode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_DeleteMode@@VERS_1.0'>
      <parameter type-id='64dce051'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_SetThreadMode' mangled-name='PT_SetThreadMode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_SetThreadMode@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_PrepareOp' mangled-name='PT_PrepareOp' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_PrepareOp@@VERS_1.0'>
      <parameter type-id='6408d8a1'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='001e86ce'/>
    </function-decl>
    <function-decl name='PT_PrepareUpdate' mangled-name='PT_PrepareUpdate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_PrepareUpdate@@VERS_1.0'>
      <parameter type-id='6408d8a1'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='001e86ce'/>
    </function-decl>
    <function-decl name='PT_DeletePreparedOp' mangled-name='PT_DeletePreparedOp' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_DeletePreparedOp@@VERS_1.0'>
      <parameter type-id='001e86ce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_Execute' mangled-name='PT_Execute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_Execute@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='9e60ec47'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_Assign' mangled-name='PT_Assign' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_Assign@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_NewOp' mangled-name='TFE_NewOp' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_NewOp@@VERS_1.0'>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0d3f0382'/>
    </function-decl>
    <function-decl name='TFE_DeleteOp' mangled-name='TFE_DeleteOp' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_DeleteOp@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpReset' mangled-name='TFE_OpReset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpReset@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpGetName' mangled-name='TFE_OpGetName' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpGetName@@VERS_1.0'>
      <parameter type-id='6408d8a1'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TFE_OpGetContext' mangled-name='TFE_OpGetContext' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpGetContext@@VERS_1.0'>
      <parameter type-id='6408d8a1'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='3d312680'/>
    </function-decl>
    <function-decl name='TFE_OpGetDevice' mangled-name='TFE_OpGetDevice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpGetDevice@tensorflow'>
      <parameter type-id='6408d8a1'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TFE_OpSetDevice' mangled-name='TFE_OpSetDevice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpSetDevice@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpAddInput' mangled-name='TFE_OpAddInput' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpAddInput@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpAddInputList' mangled-name='TFE_OpAddInputList' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpAddInputList@@VERS_1.0'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_OpGetFlatInputCount' mangled-name='TFE_OpGetFlatInputCount' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpGetFlatInputCount@@VERS_1.0'>
      <parameter type-id='6408d8a1'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TFE_OpGetFlatInput' mangled-name='TFE_OpGetFlatInput' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpGetFlatInput@@VERS_1.0'>
      <parameter type-id='6408d8a1'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='TFE_OpGetInputLength' mangled-name='TFE_OpGetInputLength' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpGetInputLength@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TFE_OpGetOutputLength' mangled-name='TFE_OpGetOutputLength' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_OpGetOutputLength@tensorflow'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TFE_Execute' mangled-name='TFE_Execute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_Execute@@VERS_1.0'>
      <parameter type-id='0d3f0382'/>
      <parameter type-id='eed6a360'/>
      <parameter type-id='7292109c'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='PT_Index' mangled-name='PT_Index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_Index@@VERS_1.0'>
      <parameter type-id='db77fa80'/>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='TFE_DeleteTensorHandle' mangled-name='TFE_DeleteTensorHandle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_DeleteTensorHandle@tensorflow'>
      <parameter type-id='0dda6b0a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleDataType' mangled-name='TFE_TensorHandleDataType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleDataType@tensorflow'>
      <parameter type-id='0dda6b0a'/>
      <return type-id='85096c0f'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleNumDims' mangled-name='TFE_TensorHandleNumDims' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleNumDims@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleDim' mangled-name='TFE_TensorHandleDim' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleDim@tensorflow'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleNumElements' mangled-name='TFE_TensorHandleNumElements' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleNumElements@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleDeviceName' mangled-name='TFE_TensorHandleDeviceName' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleDeviceName@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleBackingDeviceName' mangled-name='TFE_TensorHandleBackingDeviceName' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleBackingDeviceName@tensorflow'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='PT_TensorHandleInfo' mangled-name='PT_TensorHandleInfo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_TensorHandleInfo@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='15035bd7'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleCopySharingTensor' mangled-name='TFE_TensorHandleCopySharingTensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleCopySharingTensor@tensorflow'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='TFE_TensorHandleCopyToDevice' mangled-name='TFE_TensorHandleCopyToDevice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TFE_TensorHandleCopyToDevice@tensorflow'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='3d312680'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
    <function-decl name='PT_VariableValueHandle' mangled-name='PT_VariableValueHandle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='PT_VariableValueHandle@@VERS_1.0'>
      <parameter type-id='0dda6b0a'/>
      <parameter type-id='d1b9f438'/>
      <return type-id='0dda6b0a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='buffer.c' language='LANG_C11'>
    <class-decl name='TF_Buffer' size-in-bits='192' is-struct='yes' visibility='default' id='a4d50222'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='length' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='data_deallocator' type-id='76794904' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='TF_Buffer' type-id='a4d50222' id='c1c356a5'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <pointer-type-def type-id='c1c356a5' size-in-bits='64' id='722f91d0'/>
    <pointer-type-def type-id='609191f2' size-in-bits='64' id='76794904'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='TF_NewBuffer' mangled-name='TF_NewBuffer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewBuffer@@VERS_1.0'>
      <return type-id='722f91d0'/>
    </function-decl>
    <function-decl name='TF_NewBufferFromString' mangled-name='TF_NewBufferFromString' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_NewBufferFromString@tensorflow'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='722f91d0'/>
    </function-decl>
    <function-decl name='TF_DeleteBuffer' mangled-name='TF_DeleteBuffer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_DeleteBuffer@@VERS_1.0'>
      <parameter type-id='722f91d0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_GetBuffer' mangled-name='TF_GetBuffer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_GetBuffer@tensorflow'>
      <parameter type-id='722f91d0'/>
      <return type-id='c1c356a5'/>
    </function-decl>
    <function-type size-in-bits='64' id='609191f2'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='strings.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='184' id='66517c7c'>
      <subrange length='23' type-id='f0981eeb' id='fdd0f594'/>
    </array-type-def>
    <enum-decl name='TF_TString_Type' id='8adb4b7d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TF_TSTR_SMALL' value='0'/>
      <enumerator name='TF_TSTR_LARGE' value='1'/>
      <enumerator name='TF_TSTR_OFFSET' value='2'/>
      <enumerator name='TF_TSTR_VIEW' value='3'/>
      <enumerator name='TF_TSTR_TYPE_MASK' value='3'/>
    </enum-decl>
    <class-decl name='TF_TString' size-in-bits='192' is-struct='yes' visibility='default' id='84fac735'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='u' type-id='ac5ab595' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='TF_TString_Large' size-in-bits='192' is-struct='yes' visibility='default' id='3eacfb39'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cap' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='ptr' type-id='26a90f95' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='TF_TString_Offset' size-in-bits='96' is-struct='yes' visibility='default' id='4c852069'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='TF_TString_Raw' size-in-bits='192' is-struct='yes' visibility='default' id='7a212278'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='raw' type-id='014804d6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='TF_TString_Small' size-in-bits='192' is-struct='yes' visibility='default' id='2eb7bb9d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8'>
        <var-decl name='str' type-id='66517c7c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='TF_TString_View' size-in-bits='192' is-struct='yes' visibility='default' id='9dea4d5f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='ptr' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='owner_ref' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='TF_TString' type-id='84fac735' id='ed0ca51c'/>
    <typedef-decl name='TF_TString_Large' type-id='3eacfb39' id='9e1178e8'/>
    <typedef-decl name='TF_TString_Offset' type-id='4c852069' id='c06a6cc6'/>
    <typedef-decl name='TF_TString_Raw' type-id='7a212278' id='39080305'/>
    <typedef-decl name='TF_TString_Small' type-id='2eb7bb9d' id='fcf33a70'/>
    <typedef-decl name='TF_TString_Type' type-id='8adb4b7d' id='0f502a51'/>
    <typedef-decl name='TF_TString_View' type-id='9dea4d5f' id='57cd11c4'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='192' id='014804d6'>
      <subrange length='24' type-id='f0981eeb' id='fdd3342b'/>
    </array-type-def>
    <union-decl name='__anonymous_union__' size-in-bits='192' is-anonymous='yes' visibility='default' id='ac5ab595'>
      <data-member access='public'>
        <var-decl name='smll' type-id='fcf33a70' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='large' type-id='9e1178e8' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='offset' type-id='c06a6cc6' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='view' type-id='57cd11c4' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='raw' type-id='39080305' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <pointer-type-def type-id='ed0ca51c' size-in-bits='64' id='e9371c35'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='ed0ca51c' const='yes' id='cfdb4c2c'/>
    <pointer-type-def type-id='cfdb4c2c' size-in-bits='64' id='3c38ad72'/>
    <function-decl name='TF_StringInit' mangled-name='TF_StringInit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_StringInit@tensorflow'>
      <parameter type-id='e9371c35'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_StringCopy' mangled-name='TF_StringCopy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_StringCopy@tensorflow'>
      <parameter type-id='e9371c35'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_StringAssignView' mangled-name='TF_StringAssignView' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_StringAssignView@@VERS_1.0'>
      <parameter type-id='e9371c35'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_StringDealloc' mangled-name='TF_StringDealloc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_StringDealloc@@VERS_1.0'>
      <parameter type-id='e9371c35'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='TF_StringGetDataPointer' mangled-name='TF_StringGetDataPointer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_StringGetDataPointer@@VERS_1.0'>
      <parameter type-id='3c38ad72'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='TF_StringGetSize' mangled-name='TF_StringGetSize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_StringGetSize@@VERS_1.0'>
      <parameter type-id='3c38ad72'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='TF_StringGetCapacity' mangled-name='TF_StringGetCapacity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_StringGetCapacity@@VERS_1.0'>
      <parameter type-id='3c38ad72'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='TF_StringGetType' mangled-name='TF_StringGetType' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_StringGetType@tensorflow'>
      <parameter type-id='3c38ad72'/>
      <return type-id='0f502a51'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='version.c' language='LANG_C11'>
    <function-decl name='TF_Version' mangled-name='TF_Version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='TF_Version@tensorflow'>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
