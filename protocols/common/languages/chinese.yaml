# Chinese. Each name is explained in ../vocabulary, where English defines it.

headings:
  metadata: [元数据, 文档信息]
  status: [状态, 狀態]
  approver: [批准人, 审批人, 批准日期, 审核结论, 审批结果]
  reviewer: [评审人, 审核人]
  approval: [审批, 批准, 签核]
  problem: [背景, 目的, 概要, 概述, 简介, 问题, 为什么]
  requirements: [需求, 功能需求]
  criteria: [验收要求, 验证标准, 验收标准, 验收条件, 验收场景, 验收准则, 成功标准, 驗收標準, 驗收條件, 成功標準]
  testing: [测试, 测试策略, 測試策略]
  open_questions: [待确认, 待解决问题, 待定问题, 开放问题, 开放性问题, 未决问题, 待确认问题, 待确认事项]
  settled: [已解决]
  instructions: [快速指南, 执行流程, 执行状态, 进度跟踪, 复杂性跟踪, 复杂度跟踪]
  consultation: [評審, 评审, 评审意见, 专家咨询]
  work_plan: [开发安排, 实施顺序, 实现顺序, 开发顺序, 开发步骤, 实施计划, 实现计划, 实施步骤, 实现步骤, 实施阶段,
              开发计划]
  schedule: [步骤, 阶段, 任务]
  implementation: [代码结构, 技术设计, 技术方案, 技术实现, 实现方案, 实现细节]
  design: [设计, 架构, 架构设计]

terms:
  blank_note:
    # Japanese has the second word too.
    - pattern: '待定|未定|待补充'
      match: [待补充]
      no_match: [补充说明]
  marker:
    - pattern: '待定(?!义)|待确认(?=\W|$)|待补充|尚未(?:确定|决定)'
      match: [费用待定]
      no_match: [待确认的订单]
    # Japanese has this word too.
    - pattern: '未定(?![义義])'
      match: [费用未定]
      no_match: [未定义的变量]
  after_named_todo:
    - pattern: '[ /-]列表'
      match: [TODO 列表]
      no_match: [TODO 补充]
    # In the middle of a sentence, it is what the sentence is about.
    - pattern: '(?<=[\p{Han}、/] ?todo) ?(?:的|到|与|和|必须|子集|映射|定位|清单|项)'
      match: [总体 TODO 必须驱动]
      no_match: [费用 TODO]
  sample_question:
    - pattern: '具体的?问题'
      match: [具体问题]
      no_match: [哪种格式]
  marker_noun:
    - pattern: '标记'
      match: [标记]
      no_match: [格式]
  deferred:
    - pattern: '不阻塞|非阻塞'
      match: [不阻塞开发]
      no_match: [阻塞开发]
  answered:
    - pattern: '已解决|已确认|已决定'
      match: [格式已确认]
      no_match: [格式未确认]
  answer_label:
    - pattern: '回答|答|决定|结论'
      match: [结论]
      no_match: [问题]
  none_wording:
    - pattern: '无|無|暂无'
      match: [暂无]
      no_match: [有两个]
  blocking_wording:
    - pattern: '无法|尚未|不可|不能'
      match: [无法开始]
      no_match: [可以开始]
  requirement_word:
    - pattern: '要求|需求'
      match: [需求 1]
      no_match: [任务 1]
  vague_translated:
    - pattern: '易用|好用|满意|流畅|体验'
      match: [界面流畅]
      no_match: [导出文件]
  expecting:
    - pattern: '必须|应该|应当'
      match: [必须重试]
      no_match: [已重试]
  criteria_heading_hint:
    - pattern: '验|驗|标准|標準|指标|场景|条件|确认'
      match: [上线标准]
      no_match: [背景]
  approved:
    - pattern: '已批准|已审批|已核准|已通过|用户已确认|同意'
      match: [已批准]
      no_match: [审批流程]
  not_yet:
    # Japanese has these too.
    - pattern: '未|待|保留'
      match: [待审批]
      no_match: [已批准]
  draft_status:
    - pattern: '草稿|草案'
      match: [草稿]
      no_match: [已批准]
  reviewing:
    - pattern: '評審|评审|意见|咨询'
      match: [评审意见]
      no_match: [背景]
  # Follows a model's name, to say that its review took place.
  review_done:
    - pattern: '评审(?:通过|意见已)'
      match: [评审通过]
      no_match: [评审计划]
  remarked:
    - pattern: '建议|已采纳'
      match: [建议限流]
      no_match: [导出文件]
  prospective:
    - pattern: '计划|尚未'
      match: [计划评审]
      no_match: [已评审]
  stage:
    - pattern: '(?:阶段|階段|步骤) ?[\d一二三四五]|第 ?[\d一二三四五] ?(?:阶段|階段|步)'
      match: [阶段一, 第2步]
      no_match: [这个阶段]
  stage_suffix:
    - pattern: '阶段|階段'
      match: [设计阶段]
      no_match: [设计]
  building:
    - pattern: '實現|実現|实现|开发|建表|接入'
      match: [实现导出]
      no_match: [借书]
  creating:
    - pattern: '创建|新建|新增|实现|添加|编写|定义|建立|實作|實現|撰寫'
      match: ['创建 a.py']
      no_match: ['a.py']
  removing:
    - pattern: '删除|移除|重命名|替换|迁移|刪除|替換'
      match: ['删除 a.py']
      no_match: ['a.py']
  task_aside:
    - pattern: '(?:不|例如|无需|避免).*|\S+ ?或.*'
      match: ['不创建 a.py']
      no_match: ['a.py']
  task_set_aside:
    - pattern: '已取消|已跳过|不适用|不需要'
      match: ['已取消']
      no_match: ['a.py']
