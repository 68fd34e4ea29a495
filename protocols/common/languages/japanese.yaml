# Japanese. Each name is explained in ../vocabulary, where English defines it.

headings:
  metadata: [メタデータ]
  status: [ステータス, 状態]
  approver: [承認, 承認者, 承認日]
  reviewer: [レビュアー]
  approval: [承認]
  problem: [背景, 目的, 概要, はじめに]
  requirements: [要件, 機能要件]
  criteria: [検証基準, 受け入れ基準, 受入基準, 受け入れ条件, 受入条件, 成功基準, 完了条件]
  testing: [テスト, テスト戦略, テスト方針]
  open_questions: [未解決事項, 未解決の質問, 未解決の問題, 未決事項, 未確定事項, 確認事項]
  settled: [解決済み]
  instructions: [実行フロー, クイックガイドライン, 進捗追跡]
  consultation: [レビュー, レビュー結果]
  work_plan: [実装順序, 実装順, 開発計画, 実装計画, 実装手順, 実装フェーズ, 実装ステップ]
  schedule: [手順, フェーズ, タスク]
  implementation: [詳細設計, クラス設計, 実装, 実装詳細, 実装方針]
  design: [設計, アーキテクチャ]

terms:
  marker:
    - pattern: '未確定(?!事項)|要確認|要検討'
      match: [料金は要確認]
      no_match: [未確定事項]
  after_named_todo:
    - pattern: '[ /-](?:リスト|アプリ)'
      match: [TODO リスト]
      no_match: [TODO 書く]
    # A particle, or the rest of a compound, makes a noun of it.
    - pattern: '(?<=todo)(?:[をがのにはもへと]|\p{Katakana}|一覧|作成|削除|編集|更新|管理|配列|機能|項目)'
      match: [TODOを削除する, TODO一覧]
      no_match: [TODO あとで書く]
  before_named_todo:
    - pattern: '[のるた]|全|各|既存|新規'
      match: [他のTODO]
      no_match: [料金はTODO]
  sample_question:
    - pattern: '具体的な質問'
      match: [具体的な質問]
      no_match: [どの形式]
  marker_noun:
    - pattern: 'マーカー|表示'
      match: [マーカー]
      no_match: [形式]
  deferred:
    - pattern: 'ブロックしない'
      match: [実装をブロックしない]
      no_match: [実装をブロックする]
  answered:
    - pattern: '解決済|確認済|決定済'
      match: [解決済み]
      no_match: [未解決]
  answer_label:
    - pattern: '決定|結論'
      match: [結論]
      no_match: [質問]
  none_wording:
    - pattern: 'なし|特になし|ありません'
      match: [特になし]
      no_match: [あります]
  blocking_wording:
    - pattern: 'できない'
      match: [着手できない]
      no_match: [着手できる]
  requirement_word:
    - pattern: '要件'
      match: [要件 1]
      no_match: [タスク 1]
  vague_translated:
    - pattern: '使いやす|快適|満足'
      match: [使いやすい]
      no_match: [保存する]
  expecting:
    - pattern: 'すること'
      match: [保存すること]
      no_match: [保存した]
  criteria_heading_hint:
    - pattern: '基準|要件|検証|確認'
      match: [出荷基準]
      no_match: [背景]
  approved:
    - pattern: '承認済|承認しました'
      match: [承認済み]
      no_match: [承認フロー]
  not_yet:
    - pattern: '却下'
      match: [却下された]
      no_match: [承認済み]
  draft_status:
    - pattern: '下書き|ドラフト'
      match: [下書き]
      no_match: [承認済み]
  reviewing:
    - pattern: 'レビュー'
      match: [レビュー結果]
      no_match: [背景]
  review_done:
    - pattern: 'レビュー(?:反映|済)'
      match: [レビュー済み]
      no_match: [レビュー予定]
  remarked:
    - pattern: '指摘|提案'
      match: [競合を指摘した]
      no_match: [保存する]
  prospective:
    - pattern: '予定'
      match: [レビュー予定]
      no_match: [レビュー済み]
  review_planned:
    - pattern: '予定'
      match: [レビュー予定]
      no_match: [レビュー済み]
  stage:
    - pattern: '(?:フェーズ|ステップ) ?[\d一二三四五]|第 ?[\d一二三四五] ?(?:段階|フェーズ)'
      match: [フェーズ1, 第2段階]
      no_match: [このフェーズ]
  stage_suffix:
    - pattern: 'フェーズ'
      match: [設計フェーズ]
      no_match: [設計]
  building:
    - pattern: '実装|導入'
      match: [出力を実装する]
      no_match: [本を借りる]
  creating_last:
    - pattern: '[をに] ?(?:新規)?(?:作成|実装|追加|定義)(?!しない)'
      match: ['a.py を作成する']
      no_match: ['a.py']
  removing:
    - pattern: '削除|リネーム|置き換え|置換|移動|廃止'
      match: ['a.py を削除する']
      no_match: ['a.py']
  kind_of_code:
    - pattern: 'ファイル|クラス|関数|メソッド|コンポーネント'
      match: ['クラス']
      no_match: ['a.py']
  task_set_aside:
    - pattern: '対応不要|見送り|対象外|に統合(?:実装|済)'
      match: ['対応不要']
      no_match: ['a.py']
  task_aside:
    - pattern: '^.*(?:または|必要に応じて).*'
      match: ['a.py または b.py']
      no_match: ['a.py']
