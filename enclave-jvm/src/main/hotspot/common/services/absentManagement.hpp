// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_SERVICES_ABSENTMANAGEMENT_HPP
#define SHARE_SERVICES_ABSENTMANAGEMENT_HPP

#include "jmm.h"
#include "memory/allStatic.hpp"
#include "runtime/os.hpp"

// What the class library sees in place of management. Libraries such as Hadoop fetch a bean in a
// static initializer and never use it. So fetching works, and asking a bean for a figure throws.
class AbsentManagement : AllStatic {
  static void refuse(JNIEnv* env) {
    env->ThrowNew(env->FindClass("java/lang/UnsupportedOperationException"),
                  "The trimmed JVM has no management. Use <Jvm>stock</Jvm> for code that needs it.");
  }

  template <typename Result, typename... Arguments>
  static void make_refuse(Result (JNICALL *& entry)(JNIEnv*, Arguments...)) {
    entry = [](JNIEnv* env, Arguments...) { refuse(env); return Result(); };
  }

  template <typename... Entries>
  static void make_all_refuse(Entries&... entries) {
    const int in_turn[] = {(make_refuse(entries), 0)...};
    (void)in_turn;
  }

  static jobjectArray none_of(JNIEnv* env, const char* name) {
    const jclass type = env->FindClass(name);
    return type == nullptr ? nullptr : env->NewObjectArray(0, type, nullptr);
  }

  // The runtime's bean cannot be made without the first, nor the platform's MBeanServer without that bean.
  static jlong JNICALL process_figure(JNIEnv* env, jobject, jmmLongAttribute which) {
    const jlong uptime = jlong(os::elapsedTime() * MILLIUNITS);
    switch (which) {
      case JMM_JVM_INIT_DONE_TIME_MS: return os::javaTimeMillis() - uptime;
      case JMM_JVM_UPTIME_MS:         return uptime;
      case JMM_OS_PROCESS_ID:         return os::current_process_id();
      default:                        refuse(env); return 0;
    }
  }

public:
  // The class library asks while it loads a native library, so one thread at a time.
  static JmmInterface* functions() {
    static JmmInterface table;
    table.GetVersion = [](JNIEnv*) { return jint(JMM_VERSION); };
    table.GetOptionalSupport = [](JNIEnv*, jmmOptionalSupport* support) { *support = {}; return jint(0); };
    table.GetBoolAttribute = [](JNIEnv*, jmmBoolAttribute) { return jboolean(JNI_FALSE); };
    table.GetMemoryPools = [](JNIEnv* env, jobject) { return none_of(env, "java/lang/management/MemoryPoolMXBean"); };
    table.GetMemoryManagers = [](JNIEnv* env, jobject) { return none_of(env, "java/lang/management/MemoryManagerMXBean"); };
    table.GetLongAttribute = process_figure;
    make_all_refuse(
        table.GetThreadInfo, table.GetMemoryPoolUsage, table.GetPeakMemoryPoolUsage,
        table.GetOneThreadAllocatedMemory, table.GetThreadAllocatedMemory, table.GetMemoryUsage,
        table.SetBoolAttribute, table.GetLongAttributes,
        table.FindCircularBlockedThreads, table.GetThreadCpuTime, table.GetVMGlobalNames, table.GetVMGlobals,
        table.GetInternalThreadTimes, table.ResetStatistic, table.SetPoolSensor, table.SetPoolThreshold,
        table.GetPoolCollectionUsage, table.GetGCExtAttributeInfo, table.GetLastGCStat,
        table.GetThreadCpuTimeWithKind, table.GetThreadCpuTimesWithKind, table.DumpHeap0, table.FindDeadlocks,
        table.SetVMGlobal, table.GetTotalThreadAllocatedMemory, table.DumpThreads, table.SetGCNotificationEnabled,
        table.GetDiagnosticCommands, table.GetDiagnosticCommandInfo, table.GetDiagnosticCommandArgumentsInfo,
        table.ExecuteDiagnosticCommand, table.SetDiagnosticFrameworkNotificationEnabled);
    return &table;
  }
};

#endif // SHARE_SERVICES_ABSENTMANAGEMENT_HPP
