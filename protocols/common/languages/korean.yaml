# Korean. Each name is explained in ../vocabulary, where English defines it.

headings:
  status: [상태]
  approver: [승인자]
  approval: [승인]
  problem: [개요]
  requirements: [요구사항, 요구 사항]
  criteria: [검증 기준, 인수 기준, 인수 조건, 수용 기준, 승인 기준,
             성공 기준, 완료 조건]
  testing: [테스트, 테스트 전략]
  open_questions: [미해결 질문, 미결 사항]
  work_plan: [구현 순서, 개발 계획, 구현 계획, 구현 단계]
  implementation: [구현 방법, 기술 설계, 구현]
  design: [아키텍처]

terms:
  blank_note:
    - pattern: '미정'
      match: [미정]
      no_match: [확정]
  marker:
    - pattern: '미정'
      match: [요금은 미정]
      no_match: [요금은 확정]
  marker_noun:
    - pattern: '마커'
      match: [마커]
      no_match: [형식]
  none_wording:
    - pattern: '없음'
      match: [없음]
      no_match: [있음]
  requirement_word:
    - pattern: '요구 ?사항'
      match: [요구사항 1]
      no_match: [작업 1]
  vague_translated:
    - pattern: '자연스|만족|편리|빠르'
      match: [편리하다]
      no_match: [저장한다]
  expecting:
    - pattern: '해야'
      match: [저장해야 한다]
      no_match: [저장했다]
  criteria_heading_hint:
    - pattern: '기준|조건|검증|확인'
      match: [출시 기준]
      no_match: [배경]
  approved:
    - pattern: '승인됨|승인함|승인 완료'
      match: [승인됨]
      no_match: [승인 절차]
  not_yet:
    - pattern: '미승인|대기'
      match: [승인 대기]
      no_match: [승인됨]
  draft_status:
    - pattern: '초안'
      match: [초안]
      no_match: [승인됨]
  reviewing:
    - pattern: '검토|리뷰'
      match: [검토 결과]
      no_match: [배경]
  remarked:
    - pattern: '지적|제안'
      match: [제한을 제안했다]
      no_match: [저장한다]
  prospective:
    - pattern: '예정'
      match: [검토 예정]
      no_match: [검토 완료]
  stage:
    - pattern: '단계 ?[\d一二三四五]|\d ?단계'
      match: [1단계]
      no_match: [이 단계]
  stage_suffix:
    - pattern: '단계'
      match: [설계 단계]
      no_match: [설계]
  building:
    - pattern: '테스트|구현|개발'
      match: [내보내기 구현]
      no_match: [책 대출]
  creating_last:
    - pattern: '(?:[을를] ?)?(?:생성|구현|추가|작성)(?!하지)'
      match: ['a.py 생성']
      no_match: ['a.py']
  removing:
    - pattern: '삭제|제거|이름 변경|교체|이동'
      match: ['a.py 삭제']
      no_match: ['a.py']
  kind_of_code:
    - pattern: '파일|클래스|함수|메서드|컴포넌트'
      match: ['클래스']
      no_match: ['a.py']
  task_set_aside:
    - pattern: '불필요|해당 없음'
      match: ['해당 없음']
      no_match: ['a.py']
